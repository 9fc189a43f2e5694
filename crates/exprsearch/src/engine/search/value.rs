//! The three arithmetics that the engine runs on. All are exact; the hand decides which is wide enough.
//!
//! The *height* `|p| + q` of a fraction `p/q` is submultiplicative under `+ - * /`, reduced or not, so the product of
//! a hand's heights bounds all that it makes. A machine type is chosen only if it holds that bound, and a result that
//! it cannot hold (`None`) is therefore one that the hand cannot make.

use crate::model::number::Number;
use num_integer::Integer;
use rustc_hash::FxBuildHasher;
use std::fmt::Debug;
use std::hash::{BuildHasher, Hash, Hasher};

/// An exact number, as the search holds it. An operation gives `None` if it has no result that the type can hold.
pub(super) trait Value: Clone + Eq + Hash + Debug + Send + Sync + 'static {
    /// Whether arithmetic is so cheap that trying every inverse beats choosing among them.
    const IS_MACHINE: bool = true;

    fn of(number: &Number) -> Option<Self>;
    fn number(&self) -> Number;
    /// The value in floating point, to within a few units in the last place.
    fn approximate(&self) -> f64;
    fn plus(&self, other: &Self) -> Option<Self>;
    fn minus(&self, other: &Self) -> Option<Self>;
    fn times(&self, other: &Self) -> Option<Self>;
    fn over(&self, other: &Self) -> Option<Self>;
    fn over_truncated(&self, other: &Self) -> Option<Self>;
    fn is_zero(&self) -> bool;
    fn is_negative(&self) -> bool;
    fn is_integer(&self) -> bool;

    /// A hash whose upper bits are all well mixed.
    #[inline(always)]
    fn digest(&self) -> u64 {
        let hash = FxBuildHasher.hash_one(self);
        (hash ^ hash >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    /// Whether the magnitude is known to be above what numbers of this total height can make.
    fn exceeds(&self, _height: u64) -> bool {
        false
    }

    /// Machine types never reach the bound on bits, so they need not measure.
    fn is_longer_than(&self, _bits: u64) -> bool {
        false
    }

    /// The memory held outside the value. It also serves as the extra work that a long value costs.
    fn heap_bytes(&self) -> usize {
        0
    }
}

/// The value nearest to `target`; the lower on a tie.
///
/// This runs over whole tables after the budget is spent, so it must be quick. It keeps the nearest value on each side
/// of the target, and floating point passes over those that lie clearly outside the two.
pub(super) fn nearest_among<'a, V: Value>(values: impl Iterator<Item = &'a V>, target: &Number) -> Option<Number> {
    /// Far more than the relative error of [`Value::approximate`].
    const MARGIN: f64 = 1e-12;
    let (mut below, mut above) = (None::<Number>, None::<Number>);
    let (mut floor, mut ceiling) = (f64::NEG_INFINITY, f64::INFINITY);
    for value in values {
        let rough = value.approximate();
        if rough < floor || rough > ceiling {
            continue;
        }
        let exact = value.number();
        if exact <= *target {
            if below.as_ref().is_none_or(|below| exact > *below) {
                (below, floor) = (Some(exact), rough - MARGIN * rough.abs());
            }
        } else if above.as_ref().is_none_or(|above| exact < *above) {
            (above, ceiling) = (Some(exact), rough + MARGIN * rough.abs());
        }
    }
    below.into_iter().chain(above).min_by_key(|value| Number::minus(value, target).abs())
}

impl Value for i64 {
    fn of(number: &Number) -> Option<Self> {
        number.to_i64()
    }

    fn number(&self) -> Number {
        (*self).into()
    }

    fn approximate(&self) -> f64 {
        *self as f64
    }

    fn plus(&self, other: &Self) -> Option<Self> {
        self.checked_add(*other)
    }

    fn minus(&self, other: &Self) -> Option<Self> {
        self.checked_sub(*other)
    }

    fn times(&self, other: &Self) -> Option<Self> {
        self.checked_mul(*other)
    }

    fn over(&self, other: &Self) -> Option<Self> {
        // Most quotients fail this test, which is far quicker than a division.
        if self.unsigned_abs() < other.unsigned_abs() {
            return (*self == 0).then_some(0);
        }
        self.checked_div(*other).filter(|quotient| quotient * other == *self)
    }

    fn over_truncated(&self, other: &Self) -> Option<Self> {
        self.checked_div(*other)
    }

    fn is_zero(&self) -> bool {
        *self == 0
    }

    fn is_negative(&self) -> bool {
        *self < 0
    }

    fn is_integer(&self) -> bool {
        true
    }

    fn exceeds(&self, height: u64) -> bool {
        self.unsigned_abs() > height
    }
}

/// A numerator and a positive denominator, each below [`Fraction::LIMIT`], and not reduced.
///
/// Both convert to `f64` exactly and division rounds correctly, so equal fractions have the same rounded quotient.
/// That serves as the hash, and no gcd is needed. Equality is by cross-multiplication.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fraction {
    numerator: i64,
    denominator: i64,
}

impl Fraction {
    pub(super) const LIMIT: u64 = 1 << 53;

    /// `formula` maps `a/b` and `c/d` to a numerator and a positive denominator.
    #[inline]
    fn combine(&self, other: &Self, formula: impl Fn([i128; 4]) -> (i128, i128)) -> Option<Self> {
        let (n, d) = formula([self.numerator, self.denominator, other.numerator, other.denominator].map(i128::from));
        Self::fitted(n, d).or_else(|| Self::reduced(n, d))
    }

    #[inline]
    fn fitted(n: i128, d: i128) -> Option<Self> {
        let limit = i128::from(Self::LIMIT);
        (-limit < n && n < limit && d < limit).then_some(Self { numerator: n as i64, denominator: d as i64 })
    }

    #[cold]
    fn reduced(n: i128, d: i128) -> Option<Self> {
        let common = n.gcd(&d);
        Self::fitted(n / common, d / common)
    }
}

impl PartialEq for Fraction {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        i128::from(self.numerator) * i128::from(other.denominator)
            == i128::from(other.numerator) * i128::from(self.denominator)
    }
}

impl Eq for Fraction {}

impl Hash for Fraction {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Round quotients differ only in their top bits, which a multiplicative hash would lose.
        let bits = (self.numerator as f64 / self.denominator as f64).to_bits();
        state.write_u64(bits ^ bits >> 36);
    }
}

impl Value for Fraction {
    fn of(number: &Number) -> Option<Self> {
        number.to_ratio().and_then(|(n, d)| Self::fitted(n.into(), d.into()))
    }

    fn number(&self) -> Number {
        Number::reduced(self.numerator.into(), self.denominator.into())
    }

    fn approximate(&self) -> f64 {
        self.numerator as f64 / self.denominator as f64
    }

    #[inline]
    fn plus(&self, other: &Self) -> Option<Self> {
        self.combine(other, |[a, b, c, d]| (a * d + c * b, b * d))
    }

    #[inline]
    fn minus(&self, other: &Self) -> Option<Self> {
        self.combine(other, |[a, b, c, d]| (a * d - c * b, b * d))
    }

    #[inline]
    fn times(&self, other: &Self) -> Option<Self> {
        self.combine(other, |[a, b, c, d]| (a * c, b * d))
    }

    #[inline]
    fn over(&self, other: &Self) -> Option<Self> {
        if other.numerator == 0 {
            return None;
        }
        let reciprocal =
            Self { numerator: other.denominator * other.numerator.signum(), denominator: other.numerator.abs() };
        self.times(&reciprocal)
    }

    fn over_truncated(&self, other: &Self) -> Option<Self> {
        self.over(other).map(|exact| Self { numerator: exact.numerator / exact.denominator, denominator: 1 })
    }

    fn is_zero(&self) -> bool {
        self.numerator == 0
    }

    fn is_negative(&self) -> bool {
        self.numerator < 0
    }

    fn is_integer(&self) -> bool {
        self.numerator % self.denominator == 0
    }

    fn exceeds(&self, height: u64) -> bool {
        self.numerator.unsigned_abs() > height.saturating_mul(self.denominator.unsigned_abs())
    }
}

impl Value for Number {
    const IS_MACHINE: bool = false;
    fn of(number: &Number) -> Option<Self> {
        Some(number.clone())
    }

    fn number(&self) -> Number {
        self.clone()
    }

    fn approximate(&self) -> f64 {
        self.to_ratio().map_or_else(|| self.to_f64(), |(n, d)| n as f64 / d as f64)
    }

    fn plus(&self, other: &Self) -> Option<Self> {
        Some(self.plus(other))
    }

    fn minus(&self, other: &Self) -> Option<Self> {
        Some(self.minus(other))
    }

    fn times(&self, other: &Self) -> Option<Self> {
        Some(self.times(other))
    }

    fn over(&self, other: &Self) -> Option<Self> {
        self.over(other)
    }

    fn over_truncated(&self, other: &Self) -> Option<Self> {
        Some(self.over(other)?.truncated())
    }

    fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    fn is_negative(&self) -> bool {
        self.is_negative()
    }

    fn is_integer(&self) -> bool {
        self.is_integer()
    }

    fn is_longer_than(&self, bits: u64) -> bool {
        self.bits() > bits
    }

    fn heap_bytes(&self) -> usize {
        self.heap_bytes()
    }
}
