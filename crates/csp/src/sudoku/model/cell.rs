//! Cells and digits.
//!
//! Users make and meet only those of the 9x9 grid. Inside the library they go up to 16x16, and the further cells are
//! numbered after the first 81, so that a cell has the same index, and the same bit in a set, at every size.

use std::fmt;

/// The side of the largest grid.
pub(crate) const MAX_SIDE: usize = 16;
pub(crate) const MAX_CELLS: usize = MAX_SIDE * MAX_SIDE;

/// By index, a cell's row and column, counted from 0.
static COORDINATES: [[u8; 2]; MAX_CELLS] = {
    let mut coordinates = [[0; 2]; MAX_CELLS];
    let mut at = 0;
    while at < MAX_CELLS {
        let (row, column) = (at / MAX_SIDE, at % MAX_SIDE);
        coordinates[Cell::at(row, column).0 as usize] = [row as u8, column as u8];
        at += 1;
    }
    coordinates
};

/// One of the 81 cells. Cells are ordered row by row, and print as `r4c7`.
///
/// Use it to address a [`Grid`](crate::sudoku::Grid), its [`Candidates`](crate::sudoku::Candidates) or a
/// [`Game`](crate::sudoku::Game).
///
/// ```
/// use csp::sudoku::Cell;
///
/// let cell = Cell::new(4, 7).ok_or("off the grid")?;
/// assert_eq!((cell.to_string(), cell.index()), ("r4c7".to_owned(), 33));
/// assert_eq!(Cell::new(0, 7), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell(u8);

impl Cell {
    /// The cell in this row and column, if both are in `1..=9`.
    pub fn new(row: u8, column: u8) -> Option<Self> {
        [row, column].iter().all(|line| (1..=9).contains(line)).then(|| Self((row - 1) * 9 + column - 1))
    }

    /// Every cell, row by row.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..81).map(Self)
    }

    /// The row, from 1 at the top.
    pub fn row(self) -> u8 {
        COORDINATES[self.index()][0] + 1
    }

    /// The column, from 1 at the left.
    pub fn column(self) -> u8 {
        COORDINATES[self.index()][1] + 1
    }

    /// The number of cells before it.
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0)
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8)
    }

    /// The cell in this row and column of a grid of any size, counted from 0.
    #[inline]
    pub(crate) const fn at(row: usize, column: usize) -> Self {
        Self::from_index(match (row, column) {
            (..9, ..9) => row * 9 + column,
            (..9, _) => 81 + row * (MAX_SIDE - 9) + column - 9,
            _ => row * MAX_SIDE + column,
        })
    }

    /// The cell that is `number`th, row by row from 0, in a grid of this `side`.
    pub(crate) fn numbered(number: usize, side: usize) -> Self {
        Self::at(number / side, number % side)
    }

    /// The inverse of [`numbered`](Self::numbered).
    pub(crate) fn number(self, side: usize) -> usize {
        let [row, column] = self.coordinates();
        row * side + column
    }

    /// The row and the column, counted from 0.
    #[inline]
    pub(crate) fn coordinates(self) -> [usize; 2] {
        COORDINATES[self.index()].map(usize::from)
    }

    /// The cells of a grid of this `side`, row by row.
    pub(crate) fn of_grid(side: usize) -> impl Iterator<Item = Self> + Clone {
        (0..side * side).map(move |number| Self::numbered(number, side))
    }

    /// The cells that share an edge with it.
    pub(crate) fn neighbours(self, side: usize) -> impl Iterator<Item = Self> {
        let [row, column] = self.coordinates();
        let around =
            [(row.wrapping_sub(1), column), (row, column.wrapping_sub(1)), (row, column + 1), (row + 1, column)];
        around
            .into_iter()
            .filter(move |&(row, column)| row < side && column < side)
            .map(|(row, column)| Self::at(row, column))
    }
}

/// A digit from 1 to 9.
///
/// A blank is `None` wherever an `Option<Digit>` is taken, so a program's 0 converts as it should.
///
/// ```
/// use csp::sudoku::Digit;
///
/// assert_eq!(Digit::new(5).map(Digit::get), Some(5));
/// assert_eq!(Digit::new(0), None);
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digit(u8);

impl Digit {
    /// The digit, if `value` is in `1..=9`.
    pub fn new(value: u8) -> Option<Self> {
        (1..=9).contains(&value).then_some(Self(value))
    }

    /// Every digit, ascending.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (1..10).map(Self)
    }

    /// Its value.
    #[inline]
    pub fn get(self) -> u8 {
        self.0
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0 - 1)
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        Self(index as u8 + 1)
    }

    #[inline]
    pub(crate) fn at(self, cell: Cell) -> Candidate {
        Candidate { cell, digit: self }
    }
}

/// A digit in a cell. It prints as `5 in r4c7`.
///
/// It stands for a pencil mark, a clue or an entry alike: a [`Step`](crate::sudoku::Step) places and removes these.
///
/// ```
/// use csp::sudoku::{Candidate, Cell, Digit};
///
/// let five = Candidate { cell: Cell::new(4, 7).ok_or("off the grid")?, digit: Digit::new(5).ok_or("no digit")? };
/// assert_eq!(five.to_string(), "5 in r4c7");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Candidate {
    /// Where.
    pub cell: Cell,
    /// What.
    pub digit: Digit,
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "r{}c{}", self.row(), self.column())
    }
}

impl fmt::Display for Digit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}", self.digit, self.cell)
    }
}

macro_rules! debug_as_display {
    ($($name:ty),*) => {$(
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}

debug_as_display!(Cell, Digit, Candidate);
