//! The exact operations that can fail or outgrow memory: powers, roots and factorials.

use crate::model::number::Number;
use num_bigint::BigInt;
use num_integer::{Integer, Roots};
use num_rational::BigRational;

/// No numerator or denominator that an operator yields is longer than this.
pub(crate) const MAX_BITS: u64 = 4096;

/// Why an operation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ArithmeticError {
    /// The divisor is zero.
    #[error("divides by zero")]
    DivisionByZero,
    /// [`Division::Exact`](crate::Division::Exact) left a remainder.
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

type Computed = Result<Number, ArithmeticError>;

#[inline]
pub(super) fn bounded(value: Number, max_bits: u64) -> Computed {
    if value.bits() > max_bits { Err(ArithmeticError::TooLarge) } else { Ok(value) }
}

pub(super) fn factorial(n: &Number, max_bits: u64) -> Computed {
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

/// `base^(p/q)`, as the `q`th root raised to `p`. A result that is sure to pass `max_bits` is not computed.
pub(super) fn power(base: &Number, exponent: &Number, max_bits: u64) -> Computed {
    let (p, q) = exponent.to_ratio().unwrap_or_else(|| stand_in(exponent));
    match base.to_i64() {
        _ if base.is_negative() && q.is_even() => return Err(ArithmeticError::Undefined),
        Some(0) if p < 0 => return Err(ArithmeticError::DivisionByZero),
        Some(0) if p == 0 => return Err(ArithmeticError::Undefined),
        Some(-1) if p.is_even() => return Ok(Number::ONE),
        Some(-1..=1) => return Ok(base.clone()),
        _ => {}
    }
    let root = rational_root(base, q).ok_or(ArithmeticError::Irrational)?;
    let fewest_bits = p.unsigned_abs().saturating_mul(root.bits() - 1);
    if fewest_bits > max_bits {
        return Err(ArithmeticError::TooLarge);
    }
    let raise = |n: i64| n.checked_pow(p.unsigned_abs() as u32).map(i128::from);
    Ok(match root.to_ratio().and_then(|(n, d)| raise(n).zip(raise(d))) {
        Some((n, d)) if p < 0 => Number::reduced(d, n),
        Some((n, d)) => Number::reduced(n, d),
        None => Number::from_big(root.to_big().pow(p as i32)),
    })
}

/// A numerator and denominator that act like those of a long exponent, of which only the sign and the parities matter.
fn stand_in(exponent: &Number) -> (i64, i64) {
    let shortened = |n: &BigInt| i64::try_from(n).unwrap_or(i64::MAX - i64::from(n.is_even()));
    let (magnitude, sign) = (exponent.abs().to_big(), if exponent.is_negative() { -1 } else { 1 });
    (sign * shortened(magnitude.numer()), shortened(magnitude.denom()))
}

/// The root, if it is rational. `base` is not -1, 0 or 1, and it is negative only if `degree` is odd.
fn rational_root(base: &Number, degree: i64) -> Option<Number> {
    // The least perfect power of this degree is 2^degree.
    let degree = u32::try_from(degree).ok().filter(|&degree| u64::from(degree) < base.bits())?;
    if degree == 1 {
        return Some(base.clone());
    }
    if let Some((n, d)) = base.to_ratio() {
        let root = |n: u64| Some(n.nth_root(degree)).filter(|root| root.pow(degree) == n).map(i128::from);
        return Some(Number::reduced(root(n.unsigned_abs())? * i128::from(n.signum()), root(d.unsigned_abs())?));
    }
    let root = |n: &BigInt| Some(n.nth_root(degree)).filter(|root| root.pow(degree) == *n);
    let big = base.to_big();
    Some(Number::from_big(BigRational::new_raw(root(big.numer())?, root(big.denom())?)))
}
