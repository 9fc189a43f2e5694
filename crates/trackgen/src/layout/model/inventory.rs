//! A box of pieces.

use super::catalogue::Catalogue;
use super::piece::{Piece, PieceId};
use itertools::Itertools;
use std::fmt;

/// How many there are of each piece of a catalogue. It prints as it is read: `E=12,A=4`.
#[derive(Clone, Debug)]
pub struct Inventory {
    catalogue: Catalogue,
    /// By piece.
    pub(crate) counts: Vec<u32>,
}

/// Why pieces do not make an inventory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InventoryError {
    /// This item is not a name, `=` and a count.
    #[error("expected a piece and its count, such as E=12, but found {0:?}")]
    Syntax(String),
    /// The catalogue has no piece of this name.
    #[error("there is no piece {name:?}; the catalogue has {}", known.join(", "))]
    #[non_exhaustive]
    UnknownPiece {
        /// The name.
        name: String,
        /// The names that there are.
        known: Vec<String>,
    },
    /// A limit of [`Inventory`] is passed.
    #[error(
        "there may be at most {} pieces, of which {} switches and crossings",
        Inventory::MAX_PIECES,
        Inventory::MAX_JUNCTIONS
    )]
    TooLarge,
}

impl Inventory {
    /// The most pieces in an inventory or a layout.
    pub const MAX_PIECES: u32 = 1000;
    /// The most of them that have more than two ends.
    pub const MAX_JUNCTIONS: u32 = 64;

    /// These numbers of these pieces. A piece that is named twice is counted twice.
    pub fn new<'a>(
        catalogue: &Catalogue,
        counts: impl IntoIterator<Item = (&'a str, u32)>,
    ) -> Result<Self, InventoryError> {
        let mut inventory = Self::of(catalogue, []);
        for (name, count) in counts {
            inventory.add(catalogue.find(name)?.id, count)?;
        }
        Ok(inventory)
    }

    /// Reads counts such as `E=12,A=4`, apart by commas, semicolons or line ends.
    pub fn parse(catalogue: &Catalogue, text: &str) -> Result<Self, InventoryError> {
        let text = search_support::text::normalise(text);
        let items = text.split([',', ';', '\n']).map(str::trim).filter(|item| !item.is_empty());
        let counts = items.map(|item| {
            let pair = item.split_once('=').and_then(|(name, count)| Some((name.trim(), read_count(count.trim())?)));
            pair.ok_or_else(|| InventoryError::Syntax(item.chars().take(40).collect()))
        });
        counts.process_results(|counts| Self::new(catalogue, counts))?
    }

    /// The catalogue of its pieces.
    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// The pieces that it has, in the catalogue's order, and how many of each.
    pub fn iter(&self) -> impl Iterator<Item = (&Piece, u32)> {
        self.catalogue.pieces().zip(self.counts.iter().copied()).filter(|&(_, count)| count > 0)
    }

    /// How many it has of the piece with this name.
    pub fn count(&self, name: &str) -> u32 {
        self.catalogue.piece(name).map_or(0, |piece| self.counts[piece.id.index()])
    }

    /// How many pieces it has.
    pub fn total(&self) -> u32 {
        self.counts.iter().sum()
    }

    /// What is left after taking out as much of `other` as there is.
    #[must_use]
    pub fn without(&self, other: &Self) -> Self {
        let left = |(piece, count): (&Piece, &u32)| count.saturating_sub(other.count(&piece.name));
        Self {
            catalogue: self.catalogue.clone(),
            counts: self.catalogue.pieces().zip(&self.counts).map(left).collect(),
        }
    }

    pub(crate) fn of(catalogue: &Catalogue, pieces: impl IntoIterator<Item = PieceId>) -> Self {
        let mut counts = vec![0; catalogue.pieces().len()];
        pieces.into_iter().for_each(|piece| counts[piece.index()] += 1);
        Self { catalogue: catalogue.clone(), counts }
    }

    pub(crate) fn add(&mut self, piece: PieceId, count: u32) -> Result<(), InventoryError> {
        let junctions = if self.catalogue.get(piece).is_junction() { count } else { 0 };
        if count > Self::MAX_PIECES - self.total() || junctions > Self::MAX_JUNCTIONS - self.junctions() {
            return Err(InventoryError::TooLarge);
        }
        self.counts[piece.index()] += count;
        Ok(())
    }

    pub(crate) fn junctions(&self) -> u32 {
        self.sum(|piece| piece.is_junction().into())
    }

    /// The total of a measure over every piece.
    pub(crate) fn sum(&self, measure: impl Fn(&Piece) -> u32) -> u32 {
        self.iter().map(|(piece, count)| count * measure(piece)).sum()
    }
}

/// A whole number. One too great to hold is read as the greatest, so that it is refused for its size.
pub(crate) fn read_count(word: &str) -> Option<u32> {
    match word.parse::<u32>() {
        Ok(count) => Some(count),
        Err(error) => (*error.kind() == std::num::IntErrorKind::PosOverflow).then_some(u32::MAX),
    }
}

impl fmt::Display for Inventory {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().format_with(",", |(piece, count), put| put(&format_args!("{}={count}", piece.name))).fmt(f)
    }
}
