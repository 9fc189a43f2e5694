//! Deals solvable puzzles from a seed.

mod deal;
pub(crate) mod generator;
mod new_deals;
pub(crate) mod tasks;
