//! Puzzles that are gathered for printing.

use crate::sudoku::model::cell::Candidate;
use crate::sudoku::model::rating::Difficulty;
use crate::sudoku::model::variant_puzzle::VariantPuzzle;

/// Puzzles on pages of A4, each with its number and difficulty, and the answers at the back.
///
/// [Add](Self::add_with) puzzles of any size and variant. Then print [`to_html`](Self::to_html) from a browser, or
/// take the [`pages`](Self::pages) as SVG.
///
/// ```
/// use csp::Budget;
/// use csp::sudoku::{self, Booklet};
///
/// let mut booklet = Booklet::new("For the train");
/// for (_, puzzle) in sudoku::samples().take(7) {
///     booklet.add_with(puzzle, &Budget::default())?;
/// }
/// let pages = booklet.pages();
/// assert!(pages.len() == 3 && pages[1].contains(">No. 7 (easy)<") && pages[2].contains("Answers"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Booklet {
    pub(crate) title: String,
    pub(crate) entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
pub(crate) struct Entry {
    pub puzzle: VariantPuzzle,
    /// The solution of the cells that are not given.
    pub answers: Vec<Candidate>,
    pub difficulty: Difficulty,
}

impl Booklet {
    /// An empty booklet. The title stands at the head of each page.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), entries: Vec::new() }
    }
}
