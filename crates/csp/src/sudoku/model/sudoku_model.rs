//! Sudoku for the general solver.

use crate::model::constraint::Constraint;
use crate::model::error::ModelError;
use crate::model::problem::Model;
use crate::model::solution::Solution;
use crate::model::variable::IntVar;
use crate::sudoku::model::cell::Digit;
use crate::sudoku::model::grid::Grid;
use itertools::Itertools;

/// Sudoku as a [`Model`]: a variable for each cell, and a binary "differs" for each pair in each row, column and box.
///
/// Use it for other sizes and for variants, or to study a search; for a plain 9x9 puzzle,
/// [`solve`](crate::sudoku::solve) is far faster.
///
/// The default is the 9x9 grid, with 81 variables and 972 constraints. Clues are no part of the model, but an initial
/// assignment. A variant is a few more constraints:
///
/// ```
/// use csp::sudoku::SudokuModel;
/// use csp::Constraint;
///
/// let mut sudoku = SudokuModel::new(2, 2)?;
/// assert_eq!(sudoku.model().count().exact(), Some(288));
/// let cells = sudoku.variables().to_vec();
/// sudoku.post(Constraint::all_different((0..4).map(|at| cells[at * 4 + at])))?;
/// sudoku.post(Constraint::all_different((0..4).map(|at| cells[at * 4 + 3 - at])))?;
/// assert_eq!(sudoku.model().count().exact(), Some(48));
/// sudoku.post((cells[0] + cells[1]).equals(3))?;
/// assert_eq!(sudoku.model().count().exact(), Some(8));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct SudokuModel {
    model: Model,
    variables: Vec<IntVar>,
    /// Whether the boxes are 3x3.
    is_classic: bool,
    /// Whether a constraint has been added, so that the clues alone may have several solutions.
    has_extras: bool,
}

/// Why a shape of box will not do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ShapeError {
    /// A box has no cells, or more than 64.
    #[error("a box must have from 1 to 64 cells")]
    Size,
    /// A [`Grid`] or a technique was used with another shape than its own.
    #[error("this needs the 9x9 grid with boxes of 3x3")]
    NotClassic,
}

impl Default for SudokuModel {
    fn default() -> Self {
        Self::new(3, 3).expect("nine cells are within the limit")
    }
}

impl SudokuModel {
    /// The model whose boxes have this many rows and columns: 2 and 3 for the 6x6 grid, 4 and 4 for the 16x16.
    ///
    /// # Errors
    /// [`ShapeError::Size`] if a box would have no cells, or more than 64.
    #[allow(clippy::missing_panics_doc, reason = "the constraints are over the model's own variables")]
    pub fn new(box_rows: usize, box_columns: usize) -> Result<Self, ShapeError> {
        let side = box_rows.checked_mul(box_columns).filter(|side| (1..=64).contains(side)).ok_or(ShapeError::Size)?;
        let mut model = Model::new();
        let variables = model.int_vars(side * side, 1..=side as i64);
        // A row is a block of 1 by `side`, and a column one of `side` by 1.
        for (height, width) in [(1, side), (side, 1), (box_rows, box_columns)] {
            for (top, left) in (0..side).step_by(height).cartesian_product((0..side).step_by(width)) {
                let cell = |at: usize| variables[(top + at / width) * side + left + at % width];
                for (a, b) in (0..side).flat_map(|a| (a + 1..side).map(move |b| (a, b))) {
                    model.post(cell(a).differs_from(cell(b))).expect("the variables are the model's own");
                }
            }
        }
        Ok(Self { model, variables, is_classic: box_rows == 3 && box_columns == 3, has_extras: false })
    }

    /// The model, to solve or to count.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The cells' variables, row by row.
    pub fn variables(&self) -> &[IntVar] {
        &self.variables
    }

    /// Adds a constraint, such as a diagonal or a killer cage.
    ///
    /// # Errors
    /// If [`Model::post`] refuses it, as it does one over another model's variables.
    pub fn post(&mut self, constraint: impl Into<Constraint>) -> Result<(), ModelError> {
        self.model.post(constraint)?;
        self.has_extras = true;
        Ok(())
    }

    /// The clues of a 9x9 grid, for [`Solver::with_initial`](crate::Solver::with_initial). For another shape, pair the
    /// [`variables`](Self::variables) with their values.
    ///
    /// # Errors
    /// [`ShapeError::NotClassic`] if the boxes are not 3x3.
    pub fn clues(&self, grid: &Grid) -> Result<Vec<(IntVar, i64)>, ShapeError> {
        let cells = self.classic()?;
        Ok(grid.iter().map(|clue| (cells[clue.cell.index()], clue.digit.get().into())).collect())
    }

    /// The grid that a solution spells, if this is the 9x9 model and the solution is one of its own.
    pub fn grid(&self, solution: &Solution) -> Option<Grid> {
        let digits = self.classic().ok()?.map(|cell| Digit::new(solution.get(cell)?.try_into().ok()?));
        Grid::new(digits).ok().filter(|grid| grid.iter().count() == 81)
    }

    /// The variables, if this is the 9x9 grid.
    pub(crate) fn classic(&self) -> Result<[IntVar; 81], ShapeError> {
        self.variables[..].try_into().ok().filter(|_| self.is_classic).ok_or(ShapeError::NotClassic)
    }

    pub(crate) fn has_extras(&self) -> bool {
        self.has_extras
    }
}
