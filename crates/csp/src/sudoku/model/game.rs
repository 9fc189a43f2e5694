//! A puzzle as someone is solving it.

use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::cell::{Candidate, Cell, Digit};
use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::step::Step;
use std::fmt;

/// Givens, a player's entries, and the candidates that the player has erased. The player may be wrong.
///
/// Use it as the state of an app: [`enter`](Self::enter) and [`erase`](Self::erase) record what the player does, and
/// [`hint`](Self::hint) says what to do next.
///
/// ```
/// use csp::sudoku::{Game, Grid, Hint};
///
/// let puzzle: Grid = "37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28".parse()?;
/// let mut game = Game::new(puzzle)?;
/// while let Some(Hint::Step(step)) = game.hint() {
///     game.apply(&step);
/// }
/// assert!(game.candidates().is_solved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    givens: Grid,
    solution: Grid,
    entries: [Option<Digit>; 81],
    erased: Marks,
}

/// What a player should know next.
///
/// [`Game::hint`] gives one, and it prints as a sentence for the player.
///
/// ```
/// use csp::sudoku::{Cell, Digit, Game, Grid};
///
/// let puzzle: Grid = "37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28".parse()?;
/// let mut game = Game::new(puzzle)?;
/// game.enter(Cell::new(1, 3).ok_or("off the grid")?, Digit::new(4))?;
/// assert_eq!(game.hint().ok_or("solved")?.to_string(), "The 4 in r1c3 is wrong.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Hint {
    /// This entry is not the solution's digit.
    WrongEntry(Candidate),
    /// This erased candidate is the solution's digit.
    WronglyErased(Candidate),
    /// All is well, and this is the easiest way on.
    Step(Box<Step>),
}

/// Givens that are not a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NotUnique {
    /// They have no solution.
    #[error("the givens have no solution")]
    Impossible,
    /// They have several.
    #[error("the givens have more than one solution")]
    Multiple,
}

/// An attempt to write over a given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is a given")]
pub struct GivenCell(pub Cell);

impl Game {
    /// `solution` is the only one that `givens` have.
    pub(crate) fn with_solution(givens: Grid, solution: Grid) -> Self {
        Self { givens, solution, entries: [None; 81], erased: Marks::NONE }
    }

    /// A wrong entry, or else a wrongly erased candidate.
    pub(crate) fn first_mistake(&self) -> Option<Hint> {
        if let Some(wrong) = self.entries().find(|entry| self.solution.get(entry.cell) != Some(entry.digit)) {
            return Some(Hint::WrongEntry(wrong));
        }
        let candidates = self.candidates();
        let is_erased = |right: &Candidate| candidates.open.contains(right.cell) && !candidates.contains(*right);
        self.solution.iter().find(is_erased).map(Hint::WronglyErased)
    }

    /// The puzzle.
    pub fn givens(&self) -> &Grid {
        &self.givens
    }

    /// What the player has written in `cell`.
    pub fn entry(&self, cell: Cell) -> Option<Digit> {
        self.entries[cell.index()]
    }

    /// Writes a digit, even one that clashes; or clears the entry.
    ///
    /// # Errors
    /// If the cell is a given.
    pub fn enter(&mut self, cell: Cell, digit: Option<Digit>) -> Result<(), GivenCell> {
        if self.givens.get(cell).is_some() {
            return Err(GivenCell(cell));
        }
        self.entries[cell.index()] = digit;
        Ok(())
    }

    /// Erases a pencil mark.
    pub fn erase(&mut self, candidate: Candidate) {
        self.erased |= candidate.into();
    }

    /// Takes back an erasure.
    pub fn restore(&mut self, candidate: Candidate) {
        self.erased = self.erased - candidate.into();
    }

    /// Makes a step's entry and erasures.
    pub fn apply(&mut self, step: &Step) {
        self.erased |= step.removed;
        if let Some(placed) = step.placed.filter(|placed| self.givens.get(placed.cell).is_none()) {
            self.entries[placed.cell.index()] = Some(placed.digit);
        }
    }

    /// The pencil marks that the givens, entries and erasures leave. An entry that clashes is left out.
    pub fn candidates(&self) -> Candidates {
        let mut candidates = Candidates::from(self.givens);
        self.entries().for_each(|entry| _ = candidates.place(entry));
        candidates.marks = candidates.marks - self.erased;
        candidates
    }

    /// All that the player has written. With the givens and the [`erasures`](Self::erasures), it is the whole game.
    pub fn entries(&self) -> impl Iterator<Item = Candidate> {
        Cell::all().filter_map(|cell| Some(self.entry(cell)?.at(cell)))
    }

    /// The pencil marks that the player has erased.
    pub fn erasures(&self) -> impl Iterator<Item = Candidate> + use<> {
        self.erased.iter()
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongEntry(entry) => write!(f, "The {entry} is wrong."),
            Self::WronglyErased(candidate) => write!(f, "The candidate {candidate} should not have been erased."),
            Self::Step(step) => step.fmt(f),
        }
    }
}
