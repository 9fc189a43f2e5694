//! Deals solvable puzzles from a seed.

mod deal;
pub(crate) mod generator;
pub(crate) mod tasks;
