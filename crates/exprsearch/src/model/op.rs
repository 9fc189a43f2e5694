//! The operators and their exact meaning.

use crate::model::arithmetic::{ArithmeticError, bounded, factorial, power};
use crate::model::number::Number;
use std::fmt;

/// What `/` means.
///
/// It is part of [`Op::Div`], so every list of operators says which it means.
///
/// ```
/// use exprsearch::{Division, Expr};
///
/// assert_eq!(Expr::parse("7 / 2", Division::Rational)?.value()?.to_string(), "7/2");
/// assert_eq!(Expr::parse("7 / 2", Division::Truncating)?.value()?, 3.into());
/// assert!(Expr::parse("7 / 2", Division::Exact)?.value().is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
///
/// List those of a game for [`solve`](crate::solve) or [`Rules::new`](crate::Rules::new); [`Op::basic`] gives the usual
/// four.
///
/// ```
/// use exprsearch::{Op, solve};
///
/// assert!(solve([Op::Add, Op::Mul], [2, 3], 8).is_impossible());
/// assert!(solve([Op::Add, Op::Pow], [2, 3], 8).is_found());
/// ```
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
///
/// [`Rules::with_unary_ops`](crate::Rules::with_unary_ops) allows them, each any number of times.
///
/// ```
/// use exprsearch::{Puzzle, Rules, UnaryOp};
///
/// let rules = Rules::twenty_four().with_unary_ops([UnaryOp::Factorial]);
/// assert!(Puzzle::new(rules, [1, 3]).check("(1 + 3)!", 24).is_ok());
/// ```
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

    /// The result, if there is one of at most `max_bits`.
    #[inline]
    pub(crate) fn apply(self, a: &Number, b: &Number, max_bits: u64) -> Result<Number, ArithmeticError> {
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
    pub(crate) fn apply(self, a: &Number, max_bits: u64) -> Result<Number, ArithmeticError> {
        match self {
            Self::Neg => bounded(a.negated(), max_bits),
            Self::Sqrt => bounded(power(a, &Number::reduced(1, 2), max_bits)?, max_bits),
            Self::Factorial => factorial(a, max_bits),
        }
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
