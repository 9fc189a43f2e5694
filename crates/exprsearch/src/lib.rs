#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod census;
mod check;
mod engine;
mod generate;
mod model;
mod solver;
mod text;

pub use census::{Census, census};
pub use check::CheckError;
pub use generate::{DealError, Difficulty, Generator, Tasks};
pub use model::effort::Rating;
pub use model::expr::{EvalError, Expr, Node};
pub use model::form::Equivalence;
pub use model::number::{Number, ParseNumberError};
pub use model::numeral::Numeral;
pub use model::op::{ArithmeticError, Division, Op, UnaryOp};
pub use model::rules::{Puzzle, Rules};
pub use model::task::Task;
pub use search_support::{Budget, CancelToken, Location, NotFound, Outcome, Progress, StopReason};
pub use solver::{Solutions, Solver, fewest_copies, fours, solve};
pub use text::json::ParseTaskError;
pub use text::parse::{ParseError, ParseErrorKind};
pub use text::rules::ParseRulesError;
