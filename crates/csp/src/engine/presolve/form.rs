//! Linear forms over the integers, with arithmetic that gives up before it overflows.

use crate::model::domain::Domain;
use crate::model::expr::LinearExpr;
use itertools::{EitherOrBoth, Itertools};
use num_integer::Integer;

/// No number of a form is larger, so that two products can be added in `i128`.
const LARGEST: u128 = 1 << 62;

/// An integer of a system: at first a variable of the model, by its index.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Unknown(pub usize);

/// `Σ terms + constant`. The terms are sorted, and none is zero.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Form {
    pub terms: Vec<(Unknown, i128)>,
    pub constant: i128,
}

impl Form {
    pub fn single(unknown: Unknown, coefficient: i128, constant: i128) -> Self {
        Self { terms: vec![(unknown, coefficient)], constant }
    }

    /// `expr`, with the variables that have a single value taken as constants. `None` if a number is too large.
    pub fn of(expr: &LinearExpr, domains: &[Domain]) -> Option<Self> {
        let mut form = Self { terms: Vec::new(), constant: expr.constant };
        for &(var, coefficient) in &expr.terms {
            match domains[var.index()].bounds()? {
                (min, max) if min == max && u128::from(min.unsigned_abs()) <= LARGEST => {
                    form.constant += i128::from(min) * i128::from(coefficient);
                }
                _ => form.terms.push((Unknown(var.index()), coefficient.into())),
            }
        }
        form.terms.sort_unstable();
        form.if_small()
    }

    pub fn if_small(self) -> Option<Self> {
        let mut numbers = self.terms.iter().map(|&(_, coefficient)| coefficient).chain([self.constant]);
        numbers.all(|number| number.unsigned_abs() <= LARGEST).then_some(self)
    }

    pub fn coefficient(&self, unknown: Unknown) -> i128 {
        self.terms.binary_search_by_key(&unknown, |&(other, _)| other).map_or(0, |at| self.terms[at].1)
    }

    /// `own·self + factor·other`, where the factors are numbers of forms. `None` if a number is too large.
    pub fn combined(&self, own: i128, other: &Self, factor: i128) -> Option<Self> {
        let merged = self.terms.iter().merge_join_by(&other.terms, |a, b| a.0.cmp(&b.0)).map(|pair| match pair {
            EitherOrBoth::Left(&(unknown, a)) => (unknown, own * a),
            EitherOrBoth::Right(&(unknown, b)) => (unknown, factor * b),
            EitherOrBoth::Both(&(unknown, a), &(_, b)) => (unknown, own * a + factor * b),
        });
        let terms = merged.filter(|&(_, coefficient)| coefficient != 0).collect();
        Self { terms, constant: own * self.constant + factor * other.constant }.if_small()
    }

    pub fn negated(&self) -> Self {
        let terms = self.terms.iter().map(|&(unknown, coefficient)| (unknown, -coefficient)).collect();
        Self { terms, constant: -self.constant }
    }

    /// The greatest common divisor of the coefficients, or 0 if there is none.
    pub fn divisor(&self) -> i128 {
        self.terms.iter().fold(0, |divisor, (_, coefficient)| coefficient.gcd(&divisor))
    }

    /// Divided by its divisor, with the constant rounded up. It is at most 0 for the same integers as before.
    pub fn reduced(mut self) -> Self {
        let divisor = self.divisor().max(1);
        self.terms.iter_mut().for_each(|(_, coefficient)| *coefficient /= divisor);
        self.constant = Integer::div_ceil(&self.constant, &divisor);
        self
    }
}
