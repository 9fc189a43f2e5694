//! One deduction.

use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::cell::Candidate;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::rating::Rating;
use crate::sudoku::model::technique::Technique;
use std::fmt;

/// One use of a technique: the pattern, what follows from it, and why. It prints as `technique: text`.
///
/// Steps come from [`explain`](crate::sudoku::explain), from [`Game::hint`](crate::sudoku::Game::hint) and from
/// [`Technique::instances_with`]. Take one with [`Candidates::apply`] or [`Game::apply`](crate::sudoku::Game::apply),
/// and draw it with [`to_svg`](Self::to_svg).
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
pub struct Step {
    pub(crate) technique: Technique,
    pub(crate) rating: Rating,
    pub(crate) pattern: Marks,
    pub(crate) placed: Option<Candidate>,
    pub(crate) removed: Marks,
    pub(crate) text: String,
    /// The nodes of a chain in order. The first link is strong, and they alternate.
    pub(crate) chain: Vec<Candidate>,
}

impl Step {
    /// The technique used.
    pub fn technique(&self) -> Technique {
        self.technique
    }

    /// The technique's rating, or a little more for a long chain or a single that is harder to see.
    pub fn rating(&self) -> Rating {
        self.rating
    }

    /// The cells and digits on which the argument rests.
    pub fn pattern(&self) -> impl Iterator<Item = Candidate> + use<> {
        self.pattern.iter()
    }

    /// The candidates along a chain, for drawing it; empty for other techniques. The links between them are strong
    /// and weak by turns, a strong one first. A group stands as its first cell, and a loop ends where it starts.
    pub fn chain(&self) -> &[Candidate] {
        &self.chain
    }

    /// The digit that it writes in a cell.
    pub fn placed(&self) -> Option<Candidate> {
        self.placed
    }

    /// The candidates that it erases, apart from those that go with placing a digit.
    pub fn removed(&self) -> impl Iterator<Item = Candidate> + use<> {
        self.removed.iter()
    }

    /// The argument, in English.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The memory that it takes in a vector, which holds up to three times its length while it grows.
    pub(crate) fn bytes(&self) -> usize {
        3 * size_of::<Self>() + self.text.capacity() + self.chain.capacity() * size_of::<Candidate>()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.technique, self.text)
    }
}

impl Candidates {
    /// Places and erases what a step says.
    pub fn apply(&mut self, step: &Step) {
        self.marks = self.marks - step.removed;
        if let Some(placed) = step.placed {
            self.place(placed);
        }
    }
}
