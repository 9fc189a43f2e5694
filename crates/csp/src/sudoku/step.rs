//! One deduction.

use super::sets::Marks;
use super::{Candidate, Candidates, Rating, Technique};
use std::fmt;

/// One use of a technique: the pattern, what follows from it, and why. It prints as `technique: text`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub(super) technique: Technique,
    pub(super) rating: Rating,
    pub(super) pattern: Marks,
    pub(super) placed: Option<Candidate>,
    pub(super) removed: Marks,
    pub(super) text: String,
    /// The nodes of a chain in order. The first link is strong, and they alternate.
    pub(super) chain: Vec<Candidate>,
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
    pub(super) fn bytes(&self) -> usize {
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
