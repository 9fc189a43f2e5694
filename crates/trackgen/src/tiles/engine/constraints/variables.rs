//! What the variables of the model stand for.

use crate::tiles::model::edge::Edge;
use crate::tiles::model::grid::Slot;
use crate::tiles::model::tile::Tile;
use csp::{BoolVar, Domain, IntVar};
use itertools::Itertools;
use std::sync::LazyLock;

/// A tile's value is its place in this list.
pub(super) static TILES: LazyLock<Vec<Tile>> = LazyLock::new(|| Tile::all().collect());

/// The pairs that four edges make.
pub(super) const LINKS_PER_CELL: usize = 6;

/// The values of the tiles that pass a test.
pub(super) fn tiles_where(test: impl Fn(Tile) -> bool) -> Domain {
    Domain::from_ranges(TILES.iter().positions(|&tile| test(tile)).map(|value| value as i64..=value as i64))
}

/// A free cell, and the variable of its tile.
#[derive(Clone, Copy, Debug)]
pub(super) struct FreeCell {
    pub slot: Slot,
    pub tile: IntVar,
}

/// A connection that a cell may have.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub slot: Slot,
    pub edges: [Edge; 2],
    pub laid: BoolVar,
}
