//! How hard a step or a puzzle is.

use crate::sudoku::model::names::{UnknownName, named};
use std::fmt;
use std::ops::RangeInclusive;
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

/// The least rating of each difficulty.
const BAND_STARTS: [Rating; 5] = [Rating::LOWEST, Rating(24), Rating(40), Rating(65), Rating(75)];

impl Rating {
    pub(crate) const LOWEST: Self = Self(10);
    pub(crate) const HIGHEST: Self = Self(u8::MAX);

    /// The rating nearest to `value`, if that is from 1.0 to 25.5.
    ///
    /// ```
    /// use csp::sudoku::{Rating, Technique};
    ///
    /// assert_eq!(Rating::new(4.2), Some(Technique::XyWing.rating()));
    /// assert_eq!(Rating::new(0.5), None);
    /// ```
    pub fn new(value: f64) -> Option<Self> {
        let is_on_scale = (Self::LOWEST.value()..=Self::HIGHEST.value()).contains(&value);
        is_on_scale.then(|| Self((value * 10.0).round() as u8))
    }

    /// The number, such as 4.2.
    pub fn value(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// The band in which it lies.
    pub fn difficulty(self) -> Difficulty {
        Difficulty::ALL[BAND_STARTS[1..].partition_point(|&start| start <= self)]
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
    /// Up to 2.3: singles, and the direct techniques that lead to one at once.
    Easy,
    /// Up to 3.9: locked candidates, pairs, naked triples and small fish.
    Medium,
    /// Up to 6.4: wings, uniqueness and the other short patterns.
    Hard,
    /// Up to 7.4: colouring and chains.
    Expert,
    /// From 7.5: chains through groups or almost locked sets, and forcing chains.
    Extreme,
}

impl Difficulty {
    /// From easy to extreme.
    pub const ALL: [Self; 5] = [Self::Easy, Self::Medium, Self::Hard, Self::Expert, Self::Extreme];

    pub(crate) fn ratings(self) -> RangeInclusive<Rating> {
        let last = BAND_STARTS.get(self as usize + 1).map_or(Rating::HIGHEST, |next| Rating(next.0 - 1));
        BAND_STARTS[self as usize]..=last
    }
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
