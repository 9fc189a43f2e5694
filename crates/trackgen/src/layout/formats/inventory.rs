//! Reads the contents of a box.

use super::sets::{contents, looks_like_set};
use super::words::read_count;
use crate::layout::model::catalogue::Catalogue;
use crate::layout::model::inventory::{Inventory, InventoryError, excerpt};
use search_support::text::normalise;

impl Inventory {
    /// Reads counts such as `E=12,A=4`, separated by commas, semicolons, plus signs or line ends. Names may be in either
    /// case, and `support=4` counts the [supports](Self::with_supports). An item may also be the number of a
    /// [shop set](Catalogue::shop_sets), alone or with a count.
    ///
    /// ```
    /// use trackgen::layout::{Catalogue, Inventory};
    ///
    /// let owned = Inventory::parse(&Catalogue::duplo(), "10874=2 + 10872, crossing=1")?;
    /// assert_eq!(owned.to_string(), "curve=24,straight=16,crossing=1,bridge=1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If an item is neither a set nor a name, `=` and a count, if the catalogue lacks the name or the set, or if there
    /// are [too many](InventoryError::TooLarge) pieces.
    pub fn parse(catalogue: &Catalogue, text: &str) -> Result<Self, InventoryError> {
        // A plus sign before a count belongs to the count.
        let text = normalise(text).replace("=+", "=").replace("= +", "=");
        let mut counts = Vec::new();
        for item in text.split([',', ';', '+', '\n']).map(str::trim).filter(|item| !item.is_empty()) {
            let (name, count) = read_item(item).ok_or_else(|| InventoryError::Syntax(excerpt(item)))?;
            let is_piece = item.contains('=') && catalogue.piece(name).is_some();
            if is_piece || !looks_like_set(name) {
                counts.push((name, count));
            } else {
                counts
                    .extend(contents(catalogue, name)?.iter().map(|&(name, each)| (name, each.saturating_mul(count))));
            }
        }
        Self::new(catalogue, counts)
    }
}

fn read_item(item: &str) -> Option<(&str, u32)> {
    match item.split_once('=') {
        Some((name, count)) => Some((name.trim(), read_count(count.trim())?)),
        None => looks_like_set(item).then_some((item, 1)),
    }
}
