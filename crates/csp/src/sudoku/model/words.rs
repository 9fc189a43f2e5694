//! Lists in English, for the text of a step.

use crate::sudoku::model::cell::Cell;
use crate::sudoku::model::sets::Digits;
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

/// A list of cells, row by row.
pub(crate) fn list_cells(cells: impl Iterator<Item = Cell>, last_word: &str) -> String {
    list(cells.sorted_by_key(|cell| cell.coordinates()), last_word)
}

impl Display for Digits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&list(self.iter(), "and"))
    }
}
