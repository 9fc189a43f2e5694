//! Clues or pencil marks, as the searches take either.

use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::sets::Digits;

/// A puzzle as a file gives it.
///
/// A [`Reader`](crate::sudoku::Reader) yields these. The searches take `impl Into<Puzzle>`, so a [`Grid`] or
/// [`Candidates`] will do as well.
///
/// ```
/// use csp::sudoku::Puzzle;
///
/// let puzzle: Puzzle = format!("{:.<81}", "123").parse()?;
/// assert!(matches!(puzzle, Puzzle::Clues(_)));
/// assert_eq!(puzzle.grid().iter().count(), 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Puzzle {
    /// Clues alone.
    Clues(Grid),
    /// Pencil marks, which may rule out more than the filled cells do.
    PencilMarks(Box<Candidates>),
}

impl Puzzle {
    /// The filled cells.
    pub fn grid(&self) -> &Grid {
        match self {
            Self::Clues(grid) => grid,
            Self::PencilMarks(candidates) => candidates.grid(),
        }
    }

    /// Where solving starts.
    pub fn candidates(&self) -> Candidates {
        match self {
            Self::Clues(grid) => (*grid).into(),
            Self::PencilMarks(candidates) => (**candidates).clone(),
        }
    }

    pub(crate) fn domains(&self) -> [Digits; 81] {
        match self {
            Self::Clues(grid) => grid.domains(),
            Self::PencilMarks(candidates) => candidates.domains(),
        }
    }
}

impl From<Grid> for Puzzle {
    fn from(grid: Grid) -> Self {
        Self::Clues(grid)
    }
}

impl From<Candidates> for Puzzle {
    fn from(candidates: Candidates) -> Self {
        Self::PencilMarks(Box::new(candidates))
    }
}
