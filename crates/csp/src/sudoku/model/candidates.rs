//! Pencil marks on the 9x9 grid.

use crate::sudoku::model::cell::{Candidate, Cell, Digit};
use crate::sudoku::model::grid::{Clash, Grid};
use crate::sudoku::model::layout::CLASSIC;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::position::Position;
use crate::sudoku::model::sets::{Cells, Digits};
use crate::sudoku::model::step::Step;

/// Filled cells, and the digits still possible in the others. No candidate sees its own digit in a filled cell.
///
/// It prints as a grid of pencil marks, and parses from any form that [`Reader`](crate::sudoku::Reader) knows. In text,
/// a cell with one digit is a filled cell; an open cell with 5 alone is `05`, and one with no candidate left `00`.
///
/// Use it to follow a solution [`Step`](crate::sudoku::Step) by step, or to ask a
/// [`Technique`](crate::sudoku::Technique) what it finds in a position.
///
/// ```
/// use csp::sudoku::{Candidates, Cell, Digit};
///
/// let candidates: Candidates = format!("{:.<81}", "123456").parse()?;
/// let cell = Cell::new(1, 7).ok_or("off the grid")?;
/// assert_eq!(candidates.at(cell).map(Digit::get).collect::<Vec<_>>(), [7, 8, 9]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Candidates {
    grid: Grid,
    pub(crate) marks: Marks,
    pub(crate) open: Cells,
}

impl Candidates {
    /// Cells with one digit are filled, unless they are `open`.
    pub(crate) fn from_domains(domains: &[Digits; 81], open: Cells) -> Result<Self, Clash> {
        let mut digits = domains.map(Digits::sole);
        open.iter().for_each(|cell| digits[cell.index()] = None);
        let mut candidates = Self::from(Grid::new(digits)?);
        let allowed = candidates.open.iter().flat_map(|cell| domains[cell.index()].iter().map(move |d| d.at(cell)));
        candidates.marks = candidates.marks & allowed.collect();
        Ok(candidates)
    }

    /// The filled cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The candidates of `cell`, ascending; none if it is filled.
    pub fn at(&self, cell: Cell) -> impl Iterator<Item = Digit> + use<> {
        self.marks.digits(cell).iter()
    }

    /// Whether the digit is a candidate of the cell.
    pub fn contains(&self, candidate: Candidate) -> bool {
        self.marks.contains(candidate)
    }

    /// Whether every cell is filled.
    pub fn is_solved(&self) -> bool {
        self.open.is_empty()
    }

    /// Fills a cell with one of its candidates, and takes the digit from its peers. Says whether it was a candidate;
    /// if not, nothing changes.
    pub fn place(&mut self, candidate: Candidate) -> bool {
        let possible = self.contains(candidate);
        if possible {
            self.grid.0[candidate.cell.index()] = candidate.digit.get();
            self.marks = self.marks - CLASSIC.rivals(candidate) - candidate.into();
            self.open = self.open - candidate.cell.into();
        }
        possible
    }

    /// Erases a candidate, and says whether it was one.
    pub fn remove(&mut self, candidate: Candidate) -> bool {
        let present = self.contains(candidate);
        self.marks = self.marks - candidate.into();
        present
    }

    /// Places and erases what a step says.
    pub fn apply(&mut self, step: &Step) {
        self.marks = self.marks - step.removed.iter().copied().collect();
        if let Some(placed) = step.placed {
            self.place(placed);
        }
    }

    /// As the techniques read it.
    pub(crate) fn position(&self) -> Position<'static, Cells> {
        let filled = self.grid.iter().collect();
        Position { layout: &CLASSIC, filled, open: self.open, marks: self.marks, is_unique: false }
    }

    /// For each cell its candidates, or the digit that fills it.
    pub(crate) fn domains(&self) -> [Digits; 81] {
        let mut domains = self.grid.domains();
        self.open.iter().for_each(|cell| domains[cell.index()] = self.marks.digits(cell));
        domains
    }
}

impl From<Grid> for Candidates {
    fn from(grid: Grid) -> Self {
        let open = Cells::ALL - grid.iter().map(|clue| clue.cell).collect();
        let mut marks = Marks::of(Digits::ALL, open);
        grid.iter().for_each(|Candidate { cell, digit }| marks[digit] = marks[digit] - CLASSIC.peers(cell));
        Self { grid, marks, open }
    }
}
