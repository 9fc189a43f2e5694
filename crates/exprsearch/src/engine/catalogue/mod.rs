//! The distinct solutions of the card game, by trying every formula.

mod formulas;
pub(crate) mod matching;
