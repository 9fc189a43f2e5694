//! Exact rationals. A value is `Small` whenever it fits, so equal numbers have equal representations.

use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{Signed, ToPrimitive};
use std::cmp::Ordering;
use std::fmt;

/// The most digits in a numeral, and the most characters in a written number.
pub(crate) const MAX_LENGTH: usize = 1000;

/// An exact rational number of any size, written `7`, `-3`, `1/2` or `2.5`.
///
/// References add, subtract and multiply, and [`ratio`](Self::ratio) divides.
///
/// Wherever one is wanted, any integer will do. [`parse_list`](Self::parse_list) reads a whole hand.
///
/// ```
/// use exprsearch::Number;
///
/// let third: Number = "1/3".parse()?;
/// assert_eq!((&third * &Number::from(6)).to_i64(), Some(2));
/// assert_eq!(Number::ratio(5, 2), Some("2.5".parse()?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Number(Repr);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Repr {
    /// Numerator and positive denominator, in lowest terms.
    Small(i64, i64),
    Big(Box<BigRational>),
}

impl Number {
    pub(crate) const ZERO: Self = Self(Repr::Small(0, 1));
    pub(crate) const ONE: Self = Self(Repr::Small(1, 1));

    /// Whether this is a whole number.
    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Repr::Small(_, denominator) => *denominator == 1,
            Repr::Big(big) => big.is_integer(),
        }
    }

    /// Whether this is less than zero.
    pub fn is_negative(&self) -> bool {
        match &self.0 {
            Repr::Small(numerator, _) => *numerator < 0,
            Repr::Big(big) => big.is_negative(),
        }
    }

    /// The value, if it is a whole number that fits.
    pub fn to_i64(&self) -> Option<i64> {
        if let Repr::Small(numerator, 1) = self.0 { Some(numerator) } else { None }
    }

    /// Numerator and positive denominator in lowest terms, if both fit.
    pub fn to_ratio(&self) -> Option<(i64, i64)> {
        if let Repr::Small(numerator, denominator) = self.0 { Some((numerator, denominator)) } else { None }
    }

    /// The nearest floating-point number.
    pub fn to_f64(&self) -> f64 {
        self.to_big().to_f64().unwrap_or(f64::NAN)
    }

    /// `numerator / denominator`, unless the denominator is zero.
    pub fn ratio(numerator: impl Into<Self>, denominator: impl Into<Self>) -> Option<Self> {
        numerator.into().over(&denominator.into())
    }

    /// The length in bits of the longer of numerator and denominator.
    pub(crate) fn bits(&self) -> u64 {
        match &self.0 {
            Repr::Small(n, d) => u64::from(64 - (n.unsigned_abs() | d.unsigned_abs()).leading_zeros()),
            Repr::Big(big) => big.numer().bits().max(big.denom().bits()),
        }
    }

    /// An upper estimate of the memory held outside the value itself.
    pub(crate) fn heap_bytes(&self) -> usize {
        if matches!(self.0, Repr::Big(_)) { 128 + self.bits() as usize / 4 } else { 0 }
    }

    /// `big` must be in lowest terms, with a positive denominator.
    pub(crate) fn from_big(big: BigRational) -> Self {
        match (big.numer().to_i64(), big.denom().to_i64()) {
            (Some(n), Some(d)) => Self(Repr::Small(n, d)),
            _ => Self(Repr::Big(Box::new(big))),
        }
    }

    pub(crate) fn to_big(&self) -> BigRational {
        match &self.0 {
            Repr::Small(n, d) => BigRational::new_raw((*n).into(), (*d).into()),
            Repr::Big(big) => (**big).clone(),
        }
    }

    /// Reduces `n / d`, where `d` is not zero.
    #[inline]
    pub(crate) fn reduced(n: i128, d: i128) -> Self {
        let (n, d) = if d < 0 { (-n, -d) } else { (n, d) };
        match (i64::try_from(n), i64::try_from(d)) {
            (Ok(n), Ok(1)) => Self(Repr::Small(n, 1)),
            (Ok(n), Ok(d)) => {
                let common = (n % d).gcd(&d);
                Self(Repr::Small(n / common, d / common))
            }
            _ => {
                let common = n.gcd(&d);
                Self::from_big(BigRational::new_raw((n / common).into(), (d / common).into()))
            }
        }
    }

    /// Both fractions, widened so that a sum of two products cannot overflow.
    #[inline]
    fn widened(&self, other: &Self) -> Option<[i128; 4]> {
        let (&Repr::Small(a, b), &Repr::Small(c, d)) = (&self.0, &other.0) else { return None };
        Some([a.into(), b.into(), c.into(), d.into()])
    }

    #[inline]
    pub(crate) fn plus(&self, other: &Self) -> Self {
        match self.widened(other) {
            Some([a, b, c, d]) => Self::reduced(a * d + c * b, b * d),
            None => Self::from_big(self.to_big() + other.to_big()),
        }
    }

    #[inline]
    pub(crate) fn minus(&self, other: &Self) -> Self {
        match self.widened(other) {
            Some([a, b, c, d]) => Self::reduced(a * d - c * b, b * d),
            None => Self::from_big(self.to_big() - other.to_big()),
        }
    }

    #[inline]
    pub(crate) fn times(&self, other: &Self) -> Self {
        match self.widened(other) {
            Some([a, b, c, d]) => Self::reduced(a * c, b * d),
            None => Self::from_big(self.to_big() * other.to_big()),
        }
    }

    /// The quotient, unless `other` is zero.
    #[inline]
    pub(crate) fn over(&self, other: &Self) -> Option<Self> {
        (*other != Self::ZERO).then(|| match self.widened(other) {
            Some([a, b, c, d]) => Self::reduced(a * d, b * c),
            None => Self::from_big(self.to_big() / other.to_big()),
        })
    }

    /// Rounded toward zero.
    pub(crate) fn truncated(&self) -> Self {
        match &self.0 {
            Repr::Small(n, d) => (n / d).into(),
            Repr::Big(big) => Self::from_big(big.trunc()),
        }
    }

    pub(crate) fn negated(&self) -> Self {
        Self::ZERO.minus(self)
    }

    /// Its distance from zero.
    #[must_use]
    pub fn abs(&self) -> Self {
        if self.is_negative() { self.negated() } else { self.clone() }
    }

    /// The only magnitude that a rational `x` with `self^x = power` can have. `self` is not -1, 0 or 1.
    pub(crate) fn logarithm_of(&self, power: &Self) -> Option<Self> {
        let longer = |number: &Self| match &number.0 {
            Repr::Small(n, d) => Self::from(n.unsigned_abs().max(d.unsigned_abs())),
            Repr::Big(big) => Self::from_big(big.numer().abs().max(big.denom().clone()).into()),
        };
        // Euclid's algorithm on the exponents: both are powers of one integer, or there is no such `x`.
        // `longer(power)` is always `a^of_power[0] * b^of_power[1]`, and likewise for the base.
        let (mut a, mut b) = (longer(power), longer(self));
        let (mut of_power, mut of_base) = ([1i64, 0], [0i64, 1]);
        while a != Self::ONE {
            if a < b {
                std::mem::swap(&mut a, &mut b);
                of_power.swap(0, 1);
                of_base.swap(0, 1);
            }
            a = a.over(&b).filter(Self::is_integer)?;
            of_power[1] += of_power[0];
            of_base[1] += of_base[0];
        }
        Self::ratio(of_power[1], of_base[1])
    }

    /// The least `n` whose factorial this is.
    pub(crate) fn inverse_factorial(&self) -> Option<Self> {
        let (mut n, mut factorial) = (0, Self::ONE);
        while self.is_integer() && factorial < *self {
            n += 1;
            factorial = factorial.times(&n.into());
        }
        (factorial == *self).then(|| n.into())
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match self.widened(other) {
            Some([a, b, c, d]) => (a * d).cmp(&(c * b)),
            None => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

macro_rules! operators {
    ($($name:ident::$method:ident = $inner:ident),*) => {$(
        impl std::ops::$name for &Number {
            type Output = Number;

            fn $method(self, other: Self) -> Number {
                self.$inner(other)
            }
        }
    )*};
}
operators!(Add::add = plus, Sub::sub = minus, Mul::mul = times);

macro_rules! from_integers {
    ($($integer:ty)*) => {$(
        impl From<$integer> for Number {
            fn from(value: $integer) -> Self {
                Self::reduced(value.into(), 1)
            }
        }

        impl From<&$integer> for Number {
            fn from(value: &$integer) -> Self {
                (*value).into()
            }
        }
    )*};
}
from_integers!(i8 i16 i32 i64 u8 u16 u32 u64);

impl From<usize> for Number {
    fn from(value: usize) -> Self {
        Self::reduced(value as i128, 1)
    }
}

impl From<&Number> for Number {
    fn from(value: &Number) -> Self {
        value.clone()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Repr::Small(integer, 1) => integer.fmt(f),
            _ => self.to_big().fmt(f),
        }
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
