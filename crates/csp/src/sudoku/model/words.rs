//! Lists in English, for the text of a step.

use crate::sudoku::model::sets::{Cells, Digits};
use itertools::Itertools;
use std::fmt::{self, Display};

/// `a, b and c`, or with another last word.
pub(crate) fn list(items: impl IntoIterator<Item = impl Display>, last_word: &str) -> String {
    let items = items.into_iter().collect_vec();
    match &items[..] {
        [first @ .., last] if !first.is_empty() => format!("{} {last_word} {last}", first.iter().format(", ")),
        few => few.iter().join(""),
    }
}

impl Display for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&list(self.iter(), "and"))
    }
}

impl Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&list(self.iter(), "and"))
    }
}

impl Cells {
    /// `r1c1, r1c2 or r1c3`.
    pub fn either(self) -> String {
        list(self.iter(), "or")
    }
}
