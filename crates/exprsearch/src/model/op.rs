//! The operators and their exact meaning.

use crate::Number;
use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_rational::BigRational;

use std::fmt;

/// No numerator or denominator that an operator yields is longer than this.
pub(crate) const MAX_BITS: u64 = 4096;

/// What `/` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Division {
    /// Any quotient, as in the card game: `7 / 2` is 7/2.
    Rational,
    /// Whole quotients only, as in Countdown: `7 / 2` is not allowed.
    Exact,
    /// Rounded toward zero: `7 / 2` is 3.
    Truncating,
}

/// An operator on two numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `a + b`
    Add,
    /// `a - b`
    Sub,
    /// `a * b`
    Mul,
    /// `a / b`
    Div(Division),
    /// `a^b`, where that is rational.
    Pow,
}

/// An operator on one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum UnaryOp {
    /// `-a`
    Neg,
    /// `sqrt(a)`, where that is rational.
    Sqrt,
    /// `a!`
    Factorial,
}

/// Why an operation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArithmeticError {
    /// The divisor is zero.
    #[error("divides by zero")]
    DivisionByZero,
    /// [`Division::Exact`] left a remainder.
    #[error("does not divide exactly")]
    Inexact,
    /// `0^0`, an even root of a negative number, or a factorial of anything but a natural number.
    #[error("is undefined")]
    Undefined,
    /// A root is not rational.
    #[error("is irrational")]
    Irrational,
    /// The result is too long to hold.
    #[error("needs more than {MAX_BITS} bits")]
    TooLarge,
    /// The rules forbid negative values.
    #[error("is negative, which the rules forbid")]
    Negative,
    /// The rules forbid fractions.
    #[error("is a fraction, which the rules forbid")]
    Fraction,
}

type Value = Result<Number, ArithmeticError>;

impl Op {
    /// `+ - * /`, with the given kind of division.
    pub const fn basic(division: Division) -> [Self; 4] {
        [Self::Add, Self::Sub, Self::Mul, Self::Div(division)]
    }

    /// The operator that a character stands for: one of `+ - * / ^` or `− × x · ÷`.
    pub fn from_symbol(symbol: char, division: Division) -> Option<Self> {
        match symbol {
            '+' => Some(Self::Add),
            '-' | '−' | '–' => Some(Self::Sub),
            '*' | '×' | 'x' | 'X' | '·' | '⋅' | '∗' => Some(Self::Mul),
            '/' | '÷' => Some(Self::Div(division)),
            '^' => Some(Self::Pow),
            _ => None,
        }
    }

    pub(crate) fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Mul)
    }

    #[inline]
    pub(crate) fn apply(self, a: &Number, b: &Number, max_bits: u64) -> Value {
        let value = match self {
            Self::Add => a.plus(b),
            Self::Sub => a.minus(b),
            Self::Mul => a.times(b),
            Self::Div(division) => {
                let quotient = a.over(b).ok_or(ArithmeticError::DivisionByZero)?;
                match division {
                    Division::Exact if !quotient.is_integer() => return Err(ArithmeticError::Inexact),
                    Division::Truncating => quotient.truncated(),
                    _ => quotient,
                }
            }
            Self::Pow => power(a, b, max_bits)?,
        };
        bounded(value, max_bits)
    }
}

impl UnaryOp {
    pub(crate) fn apply(self, a: &Number, max_bits: u64) -> Value {
        match self {
            Self::Neg => bounded(a.negated(), max_bits),
            Self::Sqrt => bounded(power(a, &Number::reduced(1, 2), max_bits)?, max_bits),
            Self::Factorial => factorial(a, max_bits),
        }
    }
}

fn factorial(n: &Number, max_bits: u64) -> Value {
    /// 21! does not fit in an `i64`.
    const LAST_SMALL: i64 = 20;
    if n.is_negative() || !n.is_integer() {
        return Err(ArithmeticError::Undefined);
    }
    // n! is longer than n bits from n = 4 on.
    let n = n.to_i64().filter(|&n| n <= max_bits as i64 + 3).ok_or(ArithmeticError::TooLarge)?;
    match n {
        0 | 1 => Ok(Number::ONE),
        2..=LAST_SMALL => bounded(Number::from((2..=n).product::<i64>()), max_bits),
        _ => {
            let mut product = BigInt::from((2..=LAST_SMALL).product::<i64>());
            for factor in LAST_SMALL + 1..=n {
                product *= factor;
                if product.bits() > max_bits {
                    return Err(ArithmeticError::TooLarge);
                }
            }
            Ok(Number::from_big(BigRational::from_integer(product)))
        }
    }
}

#[inline]
fn bounded(value: Number, max_bits: u64) -> Value {
    if value.bits() > max_bits { Err(ArithmeticError::TooLarge) } else { Ok(value) }
}

/// Refuses a result that is sure to pass `max_bits` before computing it.
fn power(base: &Number, exponent: &Number, max_bits: u64) -> Value {
    // Of a long exponent only the sign and the parities matter.
    let (p, q) = exponent.to_ratio().unwrap_or_else(|| {
        let stand_in = |n: &BigInt| i64::try_from(n).unwrap_or(i64::MAX - i64::from(n.is_even()));
        let big = exponent.abs().to_big();
        (stand_in(big.numer()) * if exponent.is_negative() { -1 } else { 1 }, stand_in(big.denom()))
    });
    match base.to_i64() {
        _ if base.is_negative() && q.is_even() => return Err(ArithmeticError::Undefined),
        Some(0) if p < 0 => return Err(ArithmeticError::DivisionByZero),
        Some(0) if p == 0 => return Err(ArithmeticError::Undefined),
        Some(-1) if p.is_even() => return Ok(Number::ONE),
        Some(-1..=1) => return Ok(base.clone()),
        _ => {}
    }
    let degree = u32::try_from(q).ok().filter(|&q| u64::from(q) < base.bits()).ok_or(ArithmeticError::Irrational)?;
    let root = match base.to_ratio() {
        _ if degree == 1 => Some(base.clone()),
        Some((n, d)) => {
            let root = |n: u64| Some(n.nth_root(degree)).filter(|root| root.pow(degree) == n).map(i128::from);
            let roots = root(n.unsigned_abs()).zip(root(d.unsigned_abs()));
            roots.map(|(top, bottom)| Number::reduced(top * i128::from(n.signum()), bottom))
        }
        None => {
            let (big, root) = (base.to_big(), |n: &BigInt| Some(n.nth_root(degree)).filter(|r| r.pow(degree) == *n));
            root(big.numer()).zip(root(big.denom())).map(|(n, d)| Number::from_big(BigRational::new_raw(n, d)))
        }
    };
    let root = root.ok_or(ArithmeticError::Irrational)?;
    if p.unsigned_abs().saturating_mul(root.bits() - 1) > max_bits {
        return Err(ArithmeticError::TooLarge);
    }
    let raise = |n: i64| n.checked_pow(p.unsigned_abs() as u32).map(i128::from);
    Ok(match root.to_ratio().and_then(|(n, d)| raise(n).zip(raise(d))) {
        Some((n, d)) if p < 0 => Number::reduced(d, n),
        Some((n, d)) => Number::reduced(n, d),
        None => Number::from_big(root.to_big().pow(p as i32)),
    })
}

/// A set of operators, a place for each kind, so that equal rules compare equal and search alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OpSet<T>([Option<T>; 5]);

impl<T: Copy + PartialEq> OpSet<T> {
    fn by_place(ops: impl IntoIterator<Item = T>, place: impl Fn(T) -> usize) -> Self {
        let mut set = [None; 5];
        for op in ops {
            set[place(op)].get_or_insert(op);
        }
        Self(set)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = T> {
        self.0.into_iter().flatten()
    }

    pub(crate) fn contains(self, op: T) -> bool {
        self.0.contains(&Some(op))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.iter().next().is_none()
    }
}

impl FromIterator<Op> for OpSet<Op> {
    fn from_iter<I: IntoIterator<Item = Op>>(ops: I) -> Self {
        Self::by_place(ops, |op| match op {
            Op::Add => 0,
            Op::Sub => 1,
            Op::Mul => 2,
            Op::Div(_) => 3,
            Op::Pow => 4,
        })
    }
}

impl FromIterator<UnaryOp> for OpSet<UnaryOp> {
    fn from_iter<I: IntoIterator<Item = UnaryOp>>(ops: I) -> Self {
        Self::by_place(ops, |op| op as usize)
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Add => "+",
            Self::Sub => "-",
            Self::Mul => "*",
            Self::Div(_) => "/",
            Self::Pow => "^",
        })
    }
}

impl fmt::Display for UnaryOp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Neg => "-",
            Self::Sqrt => "sqrt",
            Self::Factorial => "!",
        })
    }
}
