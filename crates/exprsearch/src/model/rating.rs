//! The difficulty of a puzzle, as a number.

use std::fmt;

/// How hard a solution is to come upon, in bits: one more means half the chance. It is kept to a hundredth.
///
/// It comes from [`Puzzle::rating_with`](crate::Puzzle::rating_with) and [`Task::rating`](crate::Task::rating), and
/// compares puzzles that have the same rules and the same count of numbers.
/// [`guide::generating`](crate::guide::generating) gives the model behind it.
///
/// ```
/// use exprsearch::{Budget, Puzzle, Rules};
///
/// let rate = |hand: [u8; 4]| Puzzle::new(Rules::twenty_four(), hand).rating_with(24, &Budget::default()).into_result();
/// assert!(rate([1, 2, 3, 4])? < rate([3, 3, 8, 8])?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(i32);

impl Rating {
    pub(crate) fn of_chance(chance: f64) -> Self {
        Self::of_bits(-libm::log2(chance.max(f64::MIN_POSITIVE)))
    }

    pub(crate) fn of_bits(bits: f64) -> Self {
        Self(libm::round(100.0 * bits) as i32)
    }

    /// The difficulty as a number.
    pub fn bits(self) -> f64 {
        f64::from(self.0) / 100.0
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2}", self.bits())
    }
}
