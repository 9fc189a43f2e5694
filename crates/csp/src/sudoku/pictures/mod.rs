//! SVG pictures of a step, and of puzzles to print.

mod board;
pub mod sheet;
mod step;
