//! How hard a step or a puzzle is.

use crate::sudoku::model::names::{UnknownName, named};
use std::fmt;
use std::str::FromStr;

/// A number on Sudoku Explainer's scale, from 1.0 to about 12. A puzzle has the rating of its hardest step.
///
/// [`SolvePath::rating`](crate::sudoku::SolvePath::rating) gives a puzzle's. Compare ratings to order puzzles, and show
/// players the [`Difficulty`].
///
/// ```
/// use csp::sudoku::{Difficulty, Technique};
///
/// let rating = Technique::XyWing.rating();
/// assert_eq!((rating.to_string(), rating.difficulty()), ("4.2".to_owned(), Difficulty::Hard));
/// assert!(rating > Technique::XWing.rating());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rating(
    /// In tenths.
    pub(crate) u8,
);

impl Rating {
    /// The number, such as 4.2.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// The band in which it lies.
    pub fn difficulty(self) -> Difficulty {
        match self.0 {
            ..=23 => Difficulty::Easy,
            24..=39 => Difficulty::Medium,
            40..=64 => Difficulty::Hard,
            65..=74 => Difficulty::Expert,
            75.. => Difficulty::Extreme,
        }
    }

    /// A tenth more for each of 4, 6, 8, 12, 16, 24 and so on that a chain's `length` passes.
    pub(crate) fn lengthened(self, length: usize) -> Self {
        let thresholds = (0..10).flat_map(|doublings| [4 << doublings, 6 << doublings]);
        Self(self.0 + thresholds.filter(|&threshold| length > threshold).count() as u8)
    }
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}.{}", self.0 / 10, self.0 % 10))
    }
}

/// A named band of ratings.
///
/// Ask a [`Generator`](crate::sudoku::Generator) for one, or get a puzzle's from its [`Rating`]. It prints and parses
/// as its name.
///
/// ```
/// use csp::sudoku::Difficulty;
///
/// assert_eq!("Hard".parse(), Ok(Difficulty::Hard));
/// assert!(Difficulty::Hard < Difficulty::Expert);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Difficulty {
    /// Up to 2.3: singles.
    Easy,
    /// Up to 3.9: locked candidates, pairs, naked triples and small fish.
    Medium,
    /// Up to 6.4: wings, uniqueness, colouring and the other short patterns.
    Hard,
    /// Up to 7.4: chains and almost locked sets.
    Expert,
    /// From 7.5: no pattern is enough, and it takes forcing chains.
    Extreme,
}

impl Difficulty {
    /// From easy to extreme.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["easy", "medium", "hard", "expert", "extreme"][*self as usize])
    }
}

impl FromStr for Difficulty {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        named(name, &Self::ALL)
    }
}
