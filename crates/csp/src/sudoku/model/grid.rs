//! A grid of digits and blanks.

use crate::sudoku::model::cell::{Candidate, Cell, Digit};
use crate::sudoku::model::layout::CLASSIC;
use crate::sudoku::model::sets::{Cells, Digits};

/// Digits and blanks, no digit twice in a row, column or box: a puzzle's clues, or a solution.
///
/// It prints as a line of 81 characters, and with `{:#}` as a bordered grid. It parses from any form that
/// [`Reader`](crate::sudoku::Reader) knows, but pencil marks.
///
/// Pass one to [`solve`](crate::sudoku::solve) or [`explain`](crate::sudoku::explain). For a player's entries, which
/// may clash, use a [`Game`](crate::sudoku::Game).
///
/// ```
/// use csp::sudoku::{Cell, Digit, Grid};
///
/// let mut grid: Grid = format!("{:.<81}", "37").parse()?;
/// let cell = Cell::new(1, 3).ok_or("off the grid")?;
/// assert!(grid.set(cell, Digit::new(7)).is_err());
/// grid.set(cell, Digit::new(2))?;
/// assert!(grid.to_string().starts_with("372."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Grid(pub(crate) [u8; 81]);

/// Two cells of one row, column or box with the same digit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} and {} both hold {digit}", cells[0], cells[1])]
#[non_exhaustive]
pub struct Clash {
    /// The two cells.
    pub cells: [Cell; 2],
    /// Their digit.
    pub digit: Digit,
}

impl Default for Grid {
    fn default() -> Self {
        Self([0; 81])
    }
}

impl Grid {
    /// The grid with these digits, row by row.
    ///
    /// # Errors
    /// If a row, a column or a box has a digit twice.
    pub fn new(digits: [Option<Digit>; 81]) -> Result<Self, Clash> {
        Self::from_values(digits.map(|digit| digit.map_or(0, Digit::get)))
    }

    /// From values in `0..=9`, where 0 is a blank.
    pub(crate) fn from_values(values: [u8; 81]) -> Result<Self, Clash> {
        let grid = Self(values);
        // Bit 0 stands for blanks, which may repeat.
        let (mut columns, mut boxes, mut repeated) = ([0u16; 9], [0u16; 9], 0);
        for (at, row) in values.as_chunks::<9>().0.iter().enumerate() {
            let mut seen = 0;
            for (column, value) in row.iter().enumerate() {
                let (bit, in_box) = (1 << value, &mut boxes[at / 3 * 3 + column / 3]);
                repeated |= bit & (seen | columns[column] | *in_box);
                seen |= bit;
                columns[column] |= bit;
                *in_box |= bit;
            }
        }
        if repeated > 1 {
            // Only a faulty grid pays for finding which cells clash.
            grid.iter().try_for_each(|clue| grid.admits(clue))?;
        }
        Ok(grid)
    }

    /// The digit in `cell`.
    pub fn get(&self, cell: Cell) -> Option<Digit> {
        Digit::new(self.0[cell.index()])
    }

    /// Writes a digit or a blank in `cell`.
    ///
    /// # Errors
    /// If another cell of its row, column or box has the digit. The grid is then unchanged.
    pub fn set(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), Clash> {
        digit.map_or(Ok(()), |digit| self.admits(digit.at(cell)))?;
        self.0[cell.index()] = digit.map_or(0, Digit::get);
        Ok(())
    }

    /// The filled cells with their digits, row by row.
    pub fn iter(&self) -> impl Iterator<Item = Candidate> + '_ {
        Cell::all().filter_map(|cell| Some(self.get(cell)?.at(cell)))
    }

    fn admits(&self, Candidate { cell, digit }: Candidate) -> Result<(), Clash> {
        let rival = CLASSIC.peers(cell).iter().find(|&peer| self.get(peer) == Some(digit));
        rival.map_or(Ok(()), |rival| Err(Clash { cells: [cell.min(rival), cell.max(rival)], digit }))
    }

    /// With blanks outside `cells`.
    pub(crate) fn restricted_to(&self, cells: Cells) -> Self {
        let mut grid = Self::default();
        cells.iter().for_each(|cell| grid.0[cell.index()] = self.0[cell.index()]);
        grid
    }

    /// For each cell its digit, or all nine if it is blank.
    pub(crate) fn domains(&self) -> [Digits; 81] {
        // The values 0 to 9 become bits by a table, which has no branch to mispredict.
        const BITS: [u16; 16] = [Digits::ALL.0, 1, 2, 4, 8, 16, 32, 64, 128, 256, 0, 0, 0, 0, 0, 0];
        self.0.map(|value| Digits(BITS[usize::from(value & 15)]))
    }
}
