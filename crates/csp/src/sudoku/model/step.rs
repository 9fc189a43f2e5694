//! One deduction.

use crate::sudoku::model::cell::Candidate;
use crate::sudoku::model::mark::Mark;
use crate::sudoku::model::rating::Rating;
use crate::sudoku::model::region::Region;
use crate::sudoku::model::technique::Technique;
use std::fmt;

/// One use of a technique: the pattern, what follows from it, and why. It prints as `technique: text`.
///
/// Steps come from [`explain`](crate::sudoku::explain), from [`Game::hint`](crate::sudoku::Game::hint) and from
/// [`Technique::instances_with`]. Take one with [`Candidates::apply`](crate::sudoku::Candidates::apply) or
/// [`Game::apply`](crate::sudoku::Game::apply),
/// and draw it with [`to_svg`](Self::to_svg). A step of a [`VariantPuzzle`](crate::sudoku::VariantPuzzle) is a
/// `Step<Mark>`.
///
/// ```
/// use csp::Budget;
/// use csp::sudoku::{Candidates, Explainer};
///
/// let mut candidates: Candidates = format!("{:.<81}", "12345678").parse()?;
/// let step = Explainer::new().next_step_with(&candidates, &Budget::default()).into_result()?;
/// assert_eq!(step.to_string(), "Full House: Only one cell of row 1 is open and only 9 is missing, so r1c9 is 9.");
/// candidates.apply(&step);
/// assert_eq!(candidates.grid().iter().count(), 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step<M = Candidate> {
    pub(crate) technique: Technique,
    pub(crate) rating: Rating,
    pub(crate) region: Region,
    pub(crate) pattern: Vec<M>,
    pub(crate) placed: Option<M>,
    pub(crate) removed: Vec<M>,
    pub(crate) text: String,
    /// The nodes of a chain in order. The first link is strong, and they alternate.
    pub(crate) chain: Vec<M>,
}

impl<M: Copy> Step<M> {
    /// The technique used.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The technique's rating, or a little more for a long chain or a single that is harder to see.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// Where to look for it.
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// The cells and digits on which the argument rests.
    pub fn pattern(&self) -> impl Iterator<Item = M> + use<M> {
        self.pattern.clone().into_iter()
    }

    /// The candidates along a chain, for drawing it; empty for other techniques. The links between them are strong
    /// and weak by turns, a strong one first. A group stands as its first cell, and a loop ends where it starts.
    pub fn chain(&self) -> &[M] {
        &self.chain
    }

    /// The digit that it writes in a cell.
    pub fn placed(&self) -> Option<M> {
        self.placed
    }

    /// The candidates that it erases, apart from those that go with placing a digit.
    pub fn removed(&self) -> impl Iterator<Item = M> + use<M> {
        self.removed.clone().into_iter()
    }

    /// The argument, in English.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The memory that it takes in a vector, which holds up to three times its length while it grows.
    pub(crate) fn bytes(&self) -> usize {
        let named = self.pattern.capacity() + self.removed.capacity() + self.chain.capacity();
        3 * size_of::<Self>() + self.text.capacity() + named * size_of::<M>()
    }

    /// The same step in other terms, without the candidates that have none.
    pub(crate) fn convert<N>(self, to: impl Fn(M) -> Option<N>) -> Step<N> {
        let Self { technique, rating, region, pattern, placed, removed, text, chain } = self;
        let [pattern, removed, chain] =
            [pattern, removed, chain].map(|marks| marks.into_iter().filter_map(&to).collect());
        Step { technique, rating, region, pattern, placed: placed.and_then(&to), removed, text, chain }
    }
}

impl Step {
    /// In the terms of a puzzle of any size.
    pub(crate) fn into_marks(self) -> Step<Mark> {
        self.convert(|candidate| Some(Mark::from(candidate)))
    }
}

/// The rating of the hardest of some steps.
pub(crate) fn hardest<M>(steps: &[Step<M>]) -> Rating {
    steps.iter().map(|step| step.rating).fold(Technique::FullHouse.rating(), Rating::max)
}

impl<M> fmt::Display for Step<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.technique, self.text)
    }
}
