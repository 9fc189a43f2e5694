//! The core of a formula: what is left without the terms that come to 0 and the factors that come to 1.
//!
//! Cores are found from the leaves up. A core has the value of the formula that it came from.

use crate::model::arithmetic::MAX_BITS;
use crate::model::form::{Chain, Form, Forms, Shape, Sign};
use crate::model::number::Number;
use crate::model::op::Op;

/// In longer sums and products only single items and pairs are tried, not triples.
const MAX_ITEMS_FOR_TRIPLES: usize = 16;

/// A formula and its value. For an item of a sum or a product, that is what it adds or multiplies by.
#[derive(Clone)]
pub(super) struct Valued {
    pub(super) form: Form,
    value: Number,
}

impl Forms {
    /// The core, unless the formula has no value.
    pub(super) fn core(&mut self, form: Form) -> Option<Valued> {
        let Valued { form: core, value } = match self.shape(form).clone() {
            Shape::Number(number) => Valued { form: form.unsigned(), value: number },
            Shape::Numeral(numeral) => Valued { form: form.unsigned(), value: numeral.value().clone() },
            Shape::Sum(terms) => self.core_of_sum(&terms)?,
            Shape::Product(factors) => self.core_of_product(&factors)?,
            Shape::Unary(op, a) => {
                let a = self.core(a)?;
                Valued { form: self.unary(op, a.form), value: op.apply(&a.value, MAX_BITS).ok()? }
            }
            Shape::Binary(op, a, b) => self.core_of_binary(op, a, b)?,
        };
        // Zero has no sign.
        let sign = if value == Number::ZERO { Sign::Either } else { form.sign };
        Some(Valued { form: core.times(sign), value: if sign == Sign::Minus { value.negated() } else { value } })
    }

    /// A power or a truncating division, of which a neutral right operand is dropped.
    fn core_of_binary(&mut self, op: Op, a: Form, b: Form) -> Option<Valued> {
        let (a, b) = (self.core(a)?, self.core(b)?);
        let value = op.apply(&a.value, &b.value, MAX_BITS).ok()?;
        let is_unit = b.value == Number::ONE || op != Op::Pow && b.value.abs() == Number::ONE;
        // To truncate a fraction changes it, even if the divisor is 1.
        let is_neutral = is_unit && value == a.value.times(&b.value);
        let form = if is_neutral { a.form.times(sign_of(&b.value)) } else { self.binary(op, a.form, b.form) };
        Some(Valued { form, value })
    }

    fn core_of_sum(&mut self, terms: &[Form]) -> Option<Valued> {
        let mut items = self.cores(terms)?;
        let value = items.iter().try_fold(Number::ZERO, |sum, item| Op::Add.apply(&sum, &item.value, MAX_BITS).ok())?;
        if items.iter().any(|item| matches!(self.shape(item.form), Shape::Sum(_))) {
            // A term that lost its neutral factors may be a sum, whose terms join ours. One that comes to zero stays
            // whole, and is dropped as one term.
            let (zeros, others): (Vec<_>, Vec<_>) = items.into_iter().partition(|item| item.value == Number::ZERO);
            let flat = self.flatten(&forms_of(&others), Chain::Sum);
            items = self.cores(&flat)?;
            items.extend(zeros);
        }
        let rest = without_neutral(items, Number::plus, |sum| *sum == Number::ZERO);
        Some(Valued { form: self.sum(&forms_of(&rest)), value })
    }

    fn cores(&mut self, forms: &[Form]) -> Option<Vec<Valued>> {
        forms.iter().map(|&form| self.core(form)).collect()
    }

    fn core_of_product(&mut self, factors: &[Form]) -> Option<Valued> {
        let mut items = Vec::with_capacity(factors.len());
        let mut value = Number::ONE;
        for &factor in factors {
            let own = self.core_of_factor(factor)?;
            value = Op::Mul.apply(&value, &own.value, MAX_BITS).ok()?;
            if own.form == factor && !matches!(self.shape(factor), Shape::Product(_)) {
                // Working an unchanged factor out again would double the time at each level of nesting.
                items.push(own);
                continue;
            }
            for form in self.flatten(&[own.form], Chain::Product) {
                items.push(Valued { form, value: self.core_of_factor(form)?.value });
            }
        }
        if value == Number::ZERO {
            items.retain(|item| item.value == Number::ZERO);
        }
        // To divide by 1 is to multiply by it.
        for item in items.iter_mut().filter(|item| item.value.abs() == Number::ONE) {
            item.form = item.form.unsigned();
        }
        let rest = without_neutral(items, Number::times, |product| product.abs() == Number::ONE);
        let sign = rest.iter().fold(sign_of(&value), |sign, item| sign.times(sign_of(&item.value)));
        Some(Valued { form: self.product(&forms_of(&rest), sign), value })
    }

    /// The core of an item of a product, whose sign is that of its exponent.
    fn core_of_factor(&mut self, factor: Form) -> Option<Valued> {
        let Valued { form, value } = self.core(factor.unsigned())?;
        let value = if factor.sign == Sign::Minus { Number::ONE.over(&value)? } else { value };
        Some(Valued { form: form.unsigned().times(factor.sign), value })
    }
}

fn forms_of(items: &[Valued]) -> Vec<Form> {
    items.iter().map(|item| item.form).collect()
}

fn sign_of(value: &Number) -> Sign {
    if value.is_negative() { Sign::Minus } else { Sign::Plus }
}

/// How the items of a sum or a product combine, and whether a result changes nothing.
type Join = fn(&Number, &Number) -> Number;
type IsNeutral = fn(&Number) -> bool;

/// Drops neutral groups for as long as anything else is left.
fn without_neutral(mut items: Vec<Valued>, join: Join, is_neutral: IsNeutral) -> Vec<Valued> {
    items.sort_unstable_by_key(|item| item.form);
    while let Some(group) = neutral_group(&items, join, is_neutral) {
        for place in group {
            items.remove(place);
        }
    }
    items
}

/// The places, descending, of some but not all of the items, which together change nothing.
///
/// A single item is preferred, then a pair of one shape, then any other pair, then a triple.
fn neutral_group(items: &[Valued], join: Join, is_neutral: IsNeutral) -> Option<Vec<usize>> {
    let count = items.len();
    let value = |place: usize| &items[place].value;
    if let Some(place) = (0..count).find(|&place| count > 1 && is_neutral(value(place))) {
        return Some(vec![place]);
    }
    if count <= 2 {
        return None;
    }
    let pairs = || (0..count).flat_map(|j| (0..j).map(move |i| (i, j)));
    let twins = (1..count).map(|j| (j - 1, j)).filter(|&(i, j)| items[i].form.unsigned() == items[j].form.unsigned());
    if let Some((i, j)) = twins.chain(pairs()).find(|&(i, j)| is_neutral(&join(value(i), value(j)))) {
        return Some(vec![j, i]);
    }
    if !(4..=MAX_ITEMS_FOR_TRIPLES).contains(&count) {
        return None;
    }
    let mut triples = pairs().flat_map(|(i, j)| (j + 1..count).map(move |k| [k, j, i]));
    triples.find(|&[k, j, i]| is_neutral(&join(&join(value(i), value(j)), value(k)))).map(Vec::from)
}
