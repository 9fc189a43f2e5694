//! Which machine word a board needs.

use crate::model::rules::Rules;

/// A board has too many cells for a search, though it can still be played on.
///
/// ```
/// use connect3::{Rules, Solver};
///
/// assert!(Solver::check_size(Rules::new(16, 16, 5)?).is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a board of {}x{} is too large to search: width x (height + 1) must be at most 128", .0.width(), .0.height())]
pub struct BoardTooLarge(Rules);

/// The narrowest word that holds a board.
#[derive(Clone, Copy)]
pub(crate) enum Word {
    Narrow,
    Wide,
}

impl Word {
    pub fn of(rules: Rules) -> Result<Self, BoardTooLarge> {
        match rules.width() * (rules.height() + 1) {
            bits if bits <= u64::BITS => Ok(Self::Narrow),
            bits if bits <= u128::BITS => Ok(Self::Wide),
            _ => Err(BoardTooLarge(rules)),
        }
    }
}
