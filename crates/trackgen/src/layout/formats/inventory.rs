//! Reads the contents of a box.

use super::words::read_count;
use crate::layout::model::catalogue::Catalogue;
use crate::layout::model::inventory::{Inventory, InventoryError, excerpt};
use itertools::Itertools;
use search_support::text::normalise;

impl Inventory {
    /// Reads counts such as `E=12,A=4`, separated by commas, semicolons or line ends. Names may be in either case.
    ///
    /// # Errors
    /// If an item is not a name, `=` and a count, if the catalogue lacks the name, or if there are
    /// [too many](InventoryError::TooLarge) pieces.
    pub fn parse(catalogue: &Catalogue, text: &str) -> Result<Self, InventoryError> {
        let text = normalise(text);
        let items = text.split([',', ';', '\n']).map(str::trim).filter(|item| !item.is_empty());
        let counts = items.map(|item| read_item(item).ok_or_else(|| InventoryError::Syntax(excerpt(item))));
        counts.process_results(|counts| Self::new(catalogue, counts))?
    }
}

fn read_item(item: &str) -> Option<(&str, u32)> {
    let (name, count) = item.split_once('=')?;
    Some((name.trim(), read_count(count.trim())?))
}
