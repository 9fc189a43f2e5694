//! SVG pictures of a step, and of puzzles to print.

mod board;
mod booklet;
pub mod sheet;
mod step;
mod variant_board;
