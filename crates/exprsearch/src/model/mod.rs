//! Numbers, expressions, rules and puzzles. Nothing here parses or searches.

pub(crate) mod arithmetic;
pub(crate) mod effort;
pub(crate) mod equivalence;
pub(crate) mod expr;
pub(crate) mod form;
mod neutral;
pub(crate) mod number;
pub(crate) mod numeral;
pub(crate) mod op;
mod op_set;
pub(crate) mod puzzle;
pub(crate) mod rating;
pub(crate) mod rules;
pub(crate) mod step;
pub(crate) mod task;
