//! N queens: the classic first model.

use crate::model::constraint::Constraint;
use crate::model::error::ModelError;
use crate::model::problem::Model;
use crate::model::strength::Strength;
use crate::model::variable::IntVar;

/// The model of `size` queens on a board of that size, no two attacking, and for each column its queen's row from 1.
///
/// It has three all-different constraints, so its memory is linear in `size`: about 70 bytes for each queen.
///
/// ```
/// let (model, _rows) = csp::queens(8);
/// assert_eq!(model.count().exact(), Some(92));
/// ```
///
/// # Panics
/// If `size` is above [`Model::MAX_VARIABLES`]. [`try_queens`] does not.
#[track_caller]
pub fn queens(size: u32) -> (Model, Vec<IntVar>) {
    match try_queens(size) {
        Ok(board) => board,
        Err(error) => panic!("{error}"),
    }
}

/// As [`queens`], for a size that comes from outside.
///
/// ```
/// assert_eq!(csp::try_queens(u32::MAX).err(), Some(csp::ModelError::TooManyVariables));
/// ```
///
/// # Errors
/// [`ModelError::TooManyVariables`], as for [`Model::try_int_vars`].
pub fn try_queens(size: u32) -> Result<(Model, Vec<IntVar>), ModelError> {
    let mut model = Model::new();
    let rows = model.try_int_vars(size as usize, 1..=i64::from(size))?;
    for slope in [0, 1, -1] {
        let lines = rows.iter().zip(0..).map(|(&row, column)| (row, slope * column));
        model.post(Constraint::all_different_shifted(lines, Strength::Value))?;
    }
    Ok((model, rows))
}
