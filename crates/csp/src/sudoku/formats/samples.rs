//! The puzzles that come with the library.

use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::rating::Difficulty;

/// Forty puzzles from the [`Generator`](crate::sudoku::Generator), eight of each difficulty, from easy to extreme.
///
/// Use them to try the library, or as test input.
///
/// ```
/// use csp::sudoku::{self, Difficulty};
///
/// assert_eq!(sudoku::samples().filter(|&(difficulty, _)| difficulty == Difficulty::Hard).count(), 8);
/// ```
#[allow(clippy::missing_panics_doc, reason = "a test reads every sample")]
pub fn samples() -> impl Iterator<Item = (Difficulty, Grid)> {
    let puzzles = include_str!("samples.txt").lines().map(|line| line.parse().expect("the samples are puzzles"));
    Difficulty::ALL.into_iter().flat_map(|difficulty| [difficulty; 8]).zip(puzzles)
}
