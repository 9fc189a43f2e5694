//! Products, quotients, remainders, powers and absolute values, pruning bounds.
//!
//! Each combination of signs is narrowed on magnitudes alone, and the results are joined.
//!
//! On magnitudes every operation is monotone in each argument, so the bounds of one variable follow from the bounds of
//! the other two. Each function on `[a, b, c]` below narrows `a op b = c`, and returns `None` if nothing is left.
//!
//! Invariant: magnitudes are held in `u128`, where no product of two finite ones overflows.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::engine::filters::inequality::{Bound, Inequality};
use crate::engine::filters::infinity::finite;
use crate::engine::filters::unbounded::tighten;
use crate::model::rule::Operation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::{IntVar, Literal};

/// The magnitude of an infinite bound: so large that no `i64` divides it, nor its square root, down to an `i64`.
const ENDLESS: u128 = 1 << 127;
/// The largest factor in an inequality, which leaves room to add several up.
const LARGEST_FACTOR: u64 = 1 << 40;

/// An inclusive range of magnitudes, none above 2^63 at first, unless it is [`ENDLESS`].
#[derive(Clone, Copy)]
struct Span {
    min: u128,
    max: u128,
}

impl Span {
    /// The magnitudes of the values that have the sign, 0 included.
    fn of((min, max): (i64, i64), negative: bool, unbounded: bool) -> Option<Self> {
        let is_endless = unbounded && finite(if negative { min } else { max }, !negative).is_none();
        let (min, max) = if negative { (-i128::from(max), -i128::from(min)) } else { (min.into(), max.into()) };
        (max >= 0).then_some(Self { min: min.max(0) as u128, max: if is_endless { ENDLESS } else { max as u128 } })
    }

    fn within(self, min: u128, max: u128) -> Option<Self> {
        Some(Self { min: self.min.max(min), max: self.max.min(max) }).filter(|span| span.min <= span.max)
    }

    fn signed(self, negative: bool) -> (i128, i128) {
        let [min, max] = [self.min, self.max].map(|magnitude| magnitude.min(ENDLESS - 1) as i128);
        if negative { (-max, -min) } else { (min, max) }
    }

    /// As a factor of `product`, whose other factor is `other`.
    fn as_factor(self, product: Self, other: Self) -> Option<Self> {
        let min = if other.max == 0 { 0 } else { product.min.div_ceil(other.max) };
        let least_other = if product.min > 0 { other.min.max(1) } else { other.min };
        self.within(min, product.max.checked_div(least_other).unwrap_or(u128::MAX))
    }
}

fn times([a, b, c]: [Span; 3]) -> Option<[Span; 3]> {
    let c = c.within(a.min * b.min, a.max.saturating_mul(b.max))?;
    let a = a.as_factor(c, b)?;
    Some([a, b.as_factor(c, a)?, c])
}

/// For a product of one variable with itself.
fn square([a, _, c]: [Span; 3]) -> Option<[Span; 3]> {
    let c = c.within(a.min * a.min, a.max.saturating_mul(a.max))?;
    let a = a.within(c.min.checked_sub(1).map_or(0, |below| below.isqrt() + 1), c.max.isqrt())?;
    Some([a, a, c])
}

fn div([a, b, c]: [Span; 3]) -> Option<[Span; 3]> {
    let b = b.within(a.min / (c.max + 1) + 1, a.max.checked_div(c.min).unwrap_or(u128::MAX))?;
    let c = c.within(a.min / b.max, a.max / b.min)?;
    Some([a.within(c.min * b.min, (c.max + 1).saturating_mul(b.max) - 1)?, b, c])
}

fn modulo([a, b, c]: [Span; 3]) -> Option<[Span; 3]> {
    let b = b.within(c.min + 1, u128::MAX)?;
    let mut c = c.within(0, a.max.min(b.max - 1))?;
    let mut a = a.within(c.min, u128::MAX)?;
    if a.max < b.min {
        (a, c) = (a.within(c.min, c.max)?, c.within(a.min, a.max)?);
    } else if b.min == b.max {
        // Each bound of the dividend moves inward to the nearest value whose remainder is possible.
        let (divisor, first, last) = (b.min, a.min % b.min, a.max % b.min);
        let min = a.min - first + if first > c.max { divisor + c.min } else { c.min };
        let max = (a.max - last + c.max).checked_sub(if last < c.min { divisor } else { 0 })?;
        a = a.within(min, max)?;
        if a.min / divisor == a.max / divisor {
            c = c.within(a.min % divisor, a.max % divisor)?;
        }
    }
    Some([a, b, c])
}

fn power(base: u128, exponent: u128) -> u128 {
    base.saturating_pow(exponent.min(128) as u32)
}

/// The least number in `span` for which a monotone `test` is true, or one past its end.
fn first(span: Span, test: impl Fn(u128) -> bool) -> u128 {
    let (mut low, mut high) = (span.min, span.max + 1);
    while low < high {
        let middle = low.midpoint(high);
        if test(middle) { high = middle } else { low = middle + 1 }
    }
    low
}

/// For an exponent of at least 1.
fn pow([a, b, c]: [Span; 3]) -> Option<[Span; 3]> {
    let b = b.within(1, u128::MAX)?;
    let c = c.within(power(a.min, b.min), power(a.max, b.max))?;
    let too_large = first(a, |base| power(base, b.min) > c.max);
    let a = a.within(first(a, |base| power(base, b.max) >= c.min), too_large.checked_sub(1)?)?;
    let too_large = first(b, |exponent| power(a.min, exponent) > c.max);
    Some([a, b.within(first(b, |exponent| power(a.max, exponent) >= c.min), too_large - 1)?, c])
}

/// For an exponent of at most 0, where the result is -1, 0 or 1.
fn reciprocal_pow([a, b, c]: [Span; 3]) -> Option<[Span; 3]> {
    if b.min == 0 {
        return Some([a, b, c.within(u128::from(b.max == 0), 1)?]);
    }
    let a = a.within(if c.max == 0 { 2 } else { 1 }, if c.min > 0 { 1 } else { u128::MAX })?;
    Some([a, b, c.within(u128::from(a.max == 1), u128::from(a.min == 1))?])
}

/// `operation(vars[0], vars[1]) = vars[2]`
pub(crate) struct Arithmetic {
    pub operation: Operation,
    pub vars: [IntVar; 3],
    /// Whether bounds at the ends of `i64` stand for infinity. Never for a power.
    pub unbounded: bool,
}

impl Arithmetic {
    /// The bounds that remain if the variables have these signs.
    fn narrow(&self, bounds: [(i64, i64); 3], negative: [bool; 3]) -> Option<[(i128, i128); 3]> {
        let [a, b, c] = negative;
        let (exponent, last_exponent) = bounds[1];
        // Signs that the operation cannot produce are no case. A zero has both signs, so it is never lost.
        let narrow = match self.operation {
            Operation::Times if self.vars[0] == self.vars[1] && (a != b || c) => return None,
            Operation::Times if self.vars[0] == self.vars[1] => square,
            Operation::Times if c == (a != b) => times,
            Operation::Div if c == (a != b) => div,
            Operation::Mod if c == a => modulo,
            Operation::Pow if exponent == last_exponent && c != (a && exponent % 2 != 0) => return None,
            Operation::Pow if a || !c => [pow, reciprocal_pow][usize::from(b)],
            _ => return None,
        };
        let span = |at: usize| Span::of(bounds[at], negative[at], self.unbounded);
        let spans = narrow([span(0)?, span(1)?, span(2)?])?;
        Some([0, 1, 2].map(|at| spans[at].signed(negative[at])))
    }
}

impl Filter for Arithmetic {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.vars.iter().for_each(|&var| to(var, Event::Bounds));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let [a, b, result] = self.vars;
        if let Some((a, b)) = store.value(a).zip(store.value(b)).filter(|_| !self.unbounded) {
            store.assign(result, self.operation.apply(a, b).ok_or(Conflict)?)?;
            return Ok(Status::Entailed);
        }
        let bounds = self.vars.map(|var| store.bounds(var));
        let sign_patterns = (0..8).map(|signs| [1, 2, 4].map(|bit| signs & bit != 0));
        let cases = sign_patterns.filter_map(|negative| self.narrow(bounds, negative));
        let hull = cases.reduce(|x, y| [0, 1, 2].map(|at| (x[at].0.min(y[at].0), x[at].1.max(y[at].1))));
        for (var, (min, max)) in self.vars.into_iter().zip(hull.ok_or(Conflict)?) {
            if self.unbounded {
                tighten(Bound { var, is_upper: false }, -min, store)?;
                tighten(Bound { var, is_upper: true }, max, store)?;
            } else {
                store.set_min(var, min as i64)?;
                store.set_max(var, max as i64)?;
            }
        }
        Ok(Status::Unsettled)
    }

    /// Where the signs are known, a product is at least one factor times the least magnitude of the other, and at most
    /// that factor times the greatest.
    fn inequalities(&self, _bound: Bound, store: &Store, out: &mut Vec<Inequality>) {
        let [a, b, product] = self.vars;
        let (Operation::Times, Some(a), Some(b)) = (self.operation, Signed::of(a, store), Signed::of(b, store)) else {
            return;
        };
        let product = (product, a.sign * b.sign);
        // The factor that has moved further is the likelier to be in a cycle, and the first offer wins a tie.
        for (kept, other) in if a.least >= b.least { [(a, b), (b, a)] } else { [(b, a), (a, b)] } {
            let factor = other.least.min(LARGEST_FACTOR) as i64;
            let terms = [(kept.var, kept.sign * factor), (product.0, -product.1)];
            out.push(Inequality::signed(1, &terms, 0).given([kept.at_least(0), other.at_least(factor)]));
            if other.most <= LARGEST_FACTOR {
                let terms = [(kept.var, -kept.sign * other.most as i64), product];
                let conditions = [kept.at_least(0), other.at_least(0), !other.at_least(other.most as i64 + 1)];
                out.push(Inequality::signed(1, &terms, 0).given(conditions));
            }
        }
    }

    fn cost(&self) -> usize {
        if self.operation == Operation::Pow { 64 } else { 4 }
    }
}

/// A variable whose values are all at least 0, or all at most 0, and their magnitudes.
#[derive(Clone, Copy)]
struct Signed {
    var: IntVar,
    sign: i64,
    least: u64,
    most: u64,
}

impl Signed {
    fn of(var: IntVar, store: &Store) -> Option<Self> {
        match store.bounds(var) {
            (min @ 0.., max) => Some(Self { var, sign: 1, least: min.unsigned_abs(), most: max.unsigned_abs() }),
            (min, max @ ..=0) => Some(Self { var, sign: -1, least: max.unsigned_abs(), most: min.unsigned_abs() }),
            _ => None,
        }
    }

    /// It lies at least this far from 0, on its side.
    fn at_least(self, magnitude: i64) -> Literal {
        if self.sign > 0 { self.var.is_at_least(magnitude) } else { self.var.is_at_most(-magnitude) }
    }
}

/// `|signed| = magnitude`, where `magnitude ≥ 0` and `signed > i64::MIN`.
pub(crate) struct Abs {
    pub signed: IntVar,
    pub magnitude: IntVar,
}

impl Filter for Abs {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        to(self.signed, Event::Bounds);
        to(self.magnitude, Event::Bounds);
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let Self { signed, magnitude } = *self;
        let (least, most) = store.bounds(magnitude);
        store.set_min(signed, -most)?;
        store.set_max(signed, most)?;
        if store.min(signed) > -least {
            store.set_min(signed, least)?;
        } else if store.max(signed) < least {
            store.set_max(signed, -least)?;
        }
        let (min, max) = store.bounds(signed);
        let wanted = (min.max(-max).max(least), max.max(-min));
        store.set_min(magnitude, wanted.0)?;
        store.set_max(magnitude, wanted.1)?;
        let settled = store.bounds(magnitude) == wanted && signed != magnitude;
        Ok(if settled { Status::Settled } else { Status::Unsettled })
    }

    fn inequalities(&self, _bound: Bound, store: &Store, out: &mut Vec<Inequality>) {
        let terms = |sign| [(self.signed, sign), (self.magnitude, -1)];
        out.extend([1, -1].map(|sign| Inequality::signed(1, &terms(sign), 0)));
        if let Some(signed) = Signed::of(self.signed, store) {
            out.push(Inequality::signed(-1, &terms(signed.sign), 0).given([signed.at_least(0)]));
        }
    }
}
