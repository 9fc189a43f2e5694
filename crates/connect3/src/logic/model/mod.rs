//! Formulas and sentences, and their truth of a board.

pub(crate) mod clauses;
pub(crate) mod first_order;
pub(crate) mod formula;
mod properties;
mod symbols;
