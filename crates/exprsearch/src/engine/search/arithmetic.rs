//! The rules' operators, run forwards and backwards.

use crate::engine::search::value::Value;
use crate::model::arithmetic::{ArithmeticError, MAX_BITS};
use crate::model::number::Number;
use crate::model::op::{Division, Op, UnaryOp};
use crate::model::rules::Rules;

/// What one operand can be, given the other and the result.
pub(super) enum Operand<V> {
    None,
    Only(V),
    /// Any that there is has this magnitude; either sign must be tried forwards.
    Magnitude(V),
    /// It is not determined, as in `0 * b = 0` or under truncation. The value, if any, is worth a try.
    Many(Option<V>),
}

#[derive(Debug)]
pub(super) struct Arithmetic {
    pub(super) rules: Rules,
    /// Whether a result was dropped for being too long or irrational, so that a miss proves nothing.
    pub(super) cut_off: bool,
}

impl Arithmetic {
    #[inline]
    pub(super) fn admits<V: Value>(&self, value: &V) -> bool {
        (self.rules.negatives || !value.is_negative()) && (self.rules.fractions || value.is_integer())
    }

    /// The result, if there is one and the rules admit it.
    #[inline(always)]
    pub(super) fn apply<V: Value>(&mut self, op: Op, a: &V, b: &V) -> Option<V> {
        let value = match op {
            Op::Add => a.plus(b),
            Op::Sub => a.minus(b),
            Op::Mul => a.times(b),
            Op::Div(Division::Rational) => a.over(b),
            Op::Div(Division::Exact) => a.over(b).filter(V::is_integer),
            Op::Div(Division::Truncating) => a.over_truncated(b),
            Op::Pow => return self.accept(op.apply(&a.number(), &b.number(), self.rules.search_bits)),
        };
        let value = value.filter(|value| self.admits(value))?;
        if value.is_longer_than(self.rules.search_bits) {
            self.cut_off = true;
            return None;
        }
        Some(value)
    }

    pub(super) fn apply_unary<V: Value>(&mut self, op: UnaryOp, a: &V) -> Option<V> {
        self.accept(op.apply(&a.number(), self.rules.search_bits))
    }

    fn accept<V: Value>(&mut self, result: Result<Number, ArithmeticError>) -> Option<V> {
        self.cut_off |= matches!(result, Err(ArithmeticError::TooLarge | ArithmeticError::Irrational));
        V::of(&result.ok()?).filter(|value| self.admits(value))
    }

    /// Solves `known op x = result`, or `x op known = result`, for `x`.
    #[inline(always)]
    pub(super) fn operand<V: Value>(&self, op: Op, known: &V, known_left: bool, result: &V) -> Operand<V> {
        let only = |value: Option<V>| value.map_or(Operand::None, Operand::Only);
        match op {
            Op::Add => only(result.minus(known)),
            Op::Sub if known_left => only(known.minus(result)),
            Op::Sub => only(result.plus(known)),
            Op::Pow => self.power_operand(&known.number(), known_left, &result.number()),
            _ if known.is_zero() && result.is_zero() && (known_left || op == Op::Mul) => Operand::Many(None),
            _ if known.is_zero() => Operand::None,
            Op::Mul => only(result.over(known)),
            Op::Div(Division::Exact | Division::Truncating) if !result.is_integer() => Operand::None,
            Op::Div(Division::Truncating) if known_left => Operand::Many(known.over_truncated(result)),
            Op::Div(Division::Truncating) => Operand::Many(result.times(known)),
            Op::Div(_) if known_left => only(known.over(result)),
            Op::Div(_) => only(result.times(known)),
        }
    }

    /// Solves `known^x = result` by a logarithm, or `x^known = result` by a root.
    fn power_operand<V: Value>(&self, known: &Number, known_left: bool, result: &Number) -> Operand<V> {
        let magnitude = match (known_left, known.to_i64(), result.to_i64()) {
            // Powers of 0, 1 and -1 repeat, and anything to the power 0 is 1.
            (true, Some(0), Some(0)) | (true, Some(1), Some(1)) | (true, Some(-1), Some(-1 | 1)) => {
                return Operand::Many(None);
            }
            (false, Some(0), Some(1)) => return Operand::Many(None),
            (true, Some(-1..=1), _) | (true, _, Some(0)) | (false, Some(0), _) => None,
            (true, ..) => known.logarithm_of(result),
            (false, ..) => Number::ONE.over(known).and_then(|inverse| {
                // A dealt number may be longer than any result.
                Op::Pow.apply(&result.abs(), &inverse, MAX_BITS).ok()
            }),
        };
        magnitude.as_ref().and_then(V::of).map_or(Operand::None, Operand::Magnitude)
    }

    /// The one value, other than `result` itself, that `op` takes to `result`.
    pub(super) fn preimage<V: Value>(&self, op: UnaryOp, result: &V, longest: u64) -> Option<V> {
        let number = result.number();
        let preimage = match op {
            UnaryOp::Neg => number.negated(),
            UnaryOp::Sqrt if number.is_negative() => return None,
            UnaryOp::Sqrt => number.times(&number),
            UnaryOp::Factorial => number.inverse_factorial()?,
        };
        V::of(&preimage).filter(|_| preimage != number && preimage.bits() <= longest)
    }
}
