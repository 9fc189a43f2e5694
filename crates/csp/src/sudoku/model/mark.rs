//! A digit in a cell of a grid of any size.

use crate::sudoku::model::cell::{Candidate, Cell, Digit};
use std::fmt;

/// A digit in a cell of a [`VariantPuzzle`](crate::sudoku::VariantPuzzle). All three numbers count from 1.
///
/// It is to other sizes what a [`Candidate`] is to the 9x9 grid: a pencil mark, a clue or an entry.
///
/// ```
/// use csp::sudoku::Mark;
///
/// assert_eq!(Mark { row: 12, column: 3, digit: 16 }.to_string(), "16 in r12c3");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mark {
    /// From the top.
    pub row: u8,
    /// From the left.
    pub column: u8,
    /// Up to the size of the puzzle.
    pub digit: u8,
}

impl Mark {
    /// `None` if a grid of this `side` has no such cell or digit.
    pub(crate) fn within(self, side: usize) -> Option<Candidate> {
        let [row, column, digit] =
            [self.row, self.column, self.digit].map(|number| usize::from(number).wrapping_sub(1));
        (row < side && column < side && digit < side).then(|| Digit::from_index(digit).at(Cell::at(row, column)))
    }
}

impl From<Candidate> for Mark {
    fn from(Candidate { cell, digit }: Candidate) -> Self {
        Self { row: cell.row(), column: cell.column(), digit: digit.get() }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in r{}c{}", self.digit, self.row, self.column)
    }
}
