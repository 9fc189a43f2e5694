//! The core of a formula: what is left without the terms that come to 0 and the factors that come to 1.

use super::form::{Form, Forms, Shape, Sign};
use super::op::MAX_BITS;
use crate::{Number, Op};

/// In longer sums and products only single items and pairs are tried, not triples.
const MOST_ITEMS_FOR_TRIPLES: usize = 16;

/// An item of a sum or product, and what it contributes.
type Item = (Form, Number);

impl Forms {
    /// The core and the value, unless the formula has no value.
    pub(super) fn core(&mut self, form: Form) -> Option<Item> {
        let (core, value) = match self.shape(form).clone() {
            Shape::Number(number) => (form.unsigned(), number),
            Shape::Numeral(numeral) => (form.unsigned(), numeral.value().clone()),
            Shape::Sum(terms) => self.core_of_sum(&terms)?,
            Shape::Product(factors) => self.core_of_product(&factors)?,
            Shape::Unary(op, a) => {
                let (a, value) = self.core(a)?;
                (self.unary(op, a), op.apply(&value, MAX_BITS).ok()?)
            }
            Shape::Binary(op, a, b) => {
                let ((a, x), (b, y)) = (self.core(a)?, self.core(b)?);
                let value = op.apply(&x, &y, MAX_BITS).ok()?;
                let unit = y == Number::ONE || op != Op::Pow && y.abs() == Number::ONE;
                match unit && value == x.times(&y) {
                    true => (a.times(sign_of(&y)), value),
                    false => (self.binary(op, a, b), value),
                }
            }
        };
        // Zero has no sign.
        let sign = if value == Number::ZERO { Sign::Either } else { form.sign };
        Some((core.times(sign), if sign == Sign::Minus { value.negated() } else { value }))
    }

    fn core_of_sum(&mut self, terms: &[Form]) -> Option<Item> {
        let mut items: Vec<_> = terms.iter().map(|&term| self.core(term)).collect::<Option<_>>()?;
        let value = items.iter().try_fold(Number::ZERO, |sum, item| Op::Add.apply(&sum, &item.1, MAX_BITS).ok())?;
        if items.iter().any(|item| matches!(self.shape(item.0), Shape::Sum(_))) {
            // A sum that comes to zero stays whole, and is dropped as one term.
            let (zeros, others): (Vec<_>, Vec<_>) = items.iter().partition(|item| item.1 == Number::ZERO);
            let flat = self.flatten(&others.iter().map(|item| item.0).collect::<Vec<_>>(), true);
            let zeros: Vec<_> = zeros.into_iter().cloned().collect();
            items = flat
                .into_iter()
                .map(|term| self.core(term))
                .chain(zeros.into_iter().map(Some))
                .collect::<Option<_>>()?;
        }
        let rest = without_neutral(items, Number::plus, |sum| *sum == Number::ZERO);
        Some((self.sum(&rest.iter().map(|item| item.0).collect::<Vec<_>>()), value))
    }

    fn core_of_product(&mut self, factors: &[Form]) -> Option<Item> {
        let mut items = Vec::with_capacity(factors.len());
        let mut value = Number::ONE;
        for &factor in factors {
            let (core, own) = self.core(factor.unsigned())?;
            let own = if factor.sign == Sign::Minus { Number::ONE.over(&own)? } else { own };
            value = Op::Mul.apply(&value, &own, MAX_BITS).ok()?;
            let core = core.unsigned().times(factor.sign);
            if !matches!(self.shape(core), Shape::Product(_)) {
                // Working an unchanged factor out again would double the time at each level of nesting.
                items.push((core, if core == factor { own } else { self.contribution(core)? }));
                continue;
            }
            for inner in self.flatten(&[core], false) {
                items.push((inner, self.contribution(inner)?));
            }
        }
        if value == Number::ZERO {
            items.retain(|item| item.1 == Number::ZERO);
        }
        // To divide by 1 is to multiply by it.
        items.iter_mut().filter(|item| item.1.abs() == Number::ONE).for_each(|item| item.0 = item.0.unsigned());
        let rest = without_neutral(items, Number::times, |product| product.abs() == Number::ONE);
        let sign = rest.iter().fold(sign_of(&value), |sign, item| sign.times(sign_of(&item.1)));
        Some((self.product(&rest.iter().map(|item| item.0).collect::<Vec<_>>(), sign), value))
    }

    /// What `factor` multiplies a product by.
    fn contribution(&mut self, factor: Form) -> Option<Number> {
        let (_, value) = self.core(factor.unsigned())?;
        if factor.sign == Sign::Minus { Number::ONE.over(&value) } else { Some(value) }
    }
}

fn sign_of(value: &Number) -> Sign {
    if value.is_negative() { Sign::Minus } else { Sign::Plus }
}

/// Drops neutral groups while anything else is left: single items, then twins, then other pairs, then triples.
fn without_neutral(
    mut items: Vec<Item>,
    join: fn(&Number, &Number) -> Number,
    neutral: fn(&Number) -> bool,
) -> Vec<Item> {
    items.sort_unstable_by_key(|item| item.0);
    loop {
        let n = items.len();
        let pairs = || (0..n).flat_map(|j| (0..j).map(move |i| (i, j))).filter(|_| n > 2);
        let value = |i: usize| &items[i].1;
        let cancel = |&(i, j): &(usize, usize)| neutral(&join(value(i), value(j)));
        let twins =
            || (1..n).map(|j| (j - 1, j)).filter(|&(i, j)| n > 2 && items[i].0.unsigned() == items[j].0.unsigned());
        let group = if let Some(i) = (0..n).find(|&i| n > 1 && neutral(value(i))) {
            vec![i]
        } else if let Some((i, j)) = twins().find(cancel).or_else(|| pairs().find(cancel)) {
            vec![j, i]
        } else {
            let triples = pairs().flat_map(|(i, j)| (j + 1..n).map(move |k| [k, j, i]));
            let mut triples = triples.take_while(|_| (4..=MOST_ITEMS_FOR_TRIPLES).contains(&n));
            match triples.find(|&[i, j, k]| neutral(&join(&join(value(i), value(j)), value(k)))) {
                Some(triple) => triple.to_vec(),
                None => return items,
            }
        };
        for index in group {
            items.remove(index);
        }
    }
}
