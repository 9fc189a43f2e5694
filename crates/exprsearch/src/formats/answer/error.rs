//! The verdicts on a wrong answer.

use crate::formats::parse_error::ParseError;
use crate::model::expr::EvalError;
use crate::model::number::Number;
use crate::model::numeral::Numeral;
use crate::model::op::{Op, UnaryOp};
use itertools::Itertools;

/// Why an answer is wrong.
///
/// [`Puzzle::check`](crate::Puzzle::check) gives it. Show its message to a player, or match on it to give partial
/// credit.
///
/// ```
/// use exprsearch::{CheckError, Puzzle, Rules};
///
/// let cards = Puzzle::new(Rules::twenty_four(), [3, 3, 8, 8]);
/// let Err(CheckError::WrongValue { reached, .. }) = cards.check("8 + 8 + 3 + 3", 24) else { panic!() };
/// assert_eq!(reached, 22.into());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CheckError {
    /// It is not an expression.
    #[error(transparent)]
    Syntax(#[from] ParseError),
    /// The rules lack this operator.
    #[error("the operator `{0}` is not allowed")]
    Operator(Op),
    /// The rules lack this operator on one number.
    #[error("the unary operator `{0}` is not allowed")]
    UnaryOperator(UnaryOp),
    /// The rules do not let digits be written in this way.
    #[error("the numeral `{0}` is not allowed")]
    Numeral(Numeral),
    /// The numbers must keep their order, and this one does not.
    #[error("{0} is out of order")]
    OutOfOrder(Number),
    /// This number is not in the hand.
    #[error("{0} was not dealt")]
    NotDealt(Number),
    /// The hand has fewer of this number.
    #[error("{0} is used more often than it was dealt")]
    Overused(Number),
    /// These numbers had to be used.
    #[error("left over: {}", .0.iter().join(", "))]
    LeftOver(Vec<Number>),
    /// A step has no result under the rules.
    #[error(transparent)]
    Arithmetic(#[from] EvalError),
    /// The value is not the target, or not what follows `=`.
    #[error("the value is {reached}, not {wanted}")]
    #[non_exhaustive]
    WrongValue {
        /// The expression's value.
        reached: Number,
        /// What it should be.
        wanted: Number,
    },
}
