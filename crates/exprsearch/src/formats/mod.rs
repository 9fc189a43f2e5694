//! The written forms of numbers, expressions, answers, rules and tasks.

pub(crate) mod answer;
pub(crate) mod json;
pub(crate) mod number;
mod parse;
pub(crate) mod parse_error;
mod print;
pub(crate) mod response;
pub(crate) mod rules;
#[cfg(feature = "serde")]
mod serial;
