//! Blocks of 2x2 cells, and the eight outer edges of one, which are its *gates*.
//!
//! The cells go clockwise from the bottom left, so edge `i` of cell `i` faces cell `i + 1`, and edge `i + 1` faces cell
//! `i - 1`. Gate `2i + j` is edge `i + 2 + j` of cell `i`.
//!
//! ```text
//!      3   4
//!    +---+---+
//!  2 | 1 | 2 | 5
//!    +---+---+
//!  1 | 0 | 3 | 6
//!    +---+---+
//!      0   7
//! ```

use crate::goal::Goal;
use crate::network::Port;
use crate::tiles::model::edge::{Edge, Edges};
use crate::tiles::model::grid::{Size, Slot, locate};
use crate::tiles::model::tile::Tile;
use crate::tiles::model::track::Track;

pub(super) const GATES: usize = 8;

/// A set of gates, a bit for each.
pub(super) type Gates = u8;

pub(super) fn members(mut gates: Gates) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (gates != 0).then(|| gates.trailing_zeros() as usize)?;
        gates &= gates - 1;
        Some(lowest)
    })
}

pub(super) fn contains(gates: Gates, gate: usize) -> bool {
    (gates >> gate) & 1 == 1
}

/// The edges to which a search for the goal goes on from `entry`. Only a train minds which way a split faces.
pub(super) fn onward(goal: Goal, tile: Tile, entry: Edge) -> Edges {
    if goal == Goal::Connected { tile.joined(entry) } else { tile.exits(entry) }
}

/// The cell of the block across an edge of another; none if the edge is a gate.
pub(super) fn inner_neighbour(cell: usize, edge: Edge) -> Option<usize> {
    match (edge as usize + 4 - cell) % 4 {
        0 => Some((cell + 1) % 4),
        1 => Some((cell + 3) % 4),
        _ => None,
    }
}

/// The gate at an outer edge of a cell.
pub(super) fn gate(cell: usize, edge: Edge) -> usize {
    2 * cell + (edge as usize + 6 - cell) % 4
}

/// Which edge of its cell a gate is.
fn edge_of(gate: usize) -> Edge {
    Edge::ALL[(gate / 2 + 2 + gate % 2) % 4]
}

/// The gates that these tiles use.
pub(super) fn gates_of(tiles: [Tile; 4]) -> Gates {
    let is_used = |gate: usize| tiles[gate / 2].uses(edge_of(gate));
    (0..GATES).fold(0, |gates, gate| gates | (Gates::from(is_used(gate)) << gate))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    pub slots: [Slot; 4],
}

impl Block {
    /// The block with this bottom left slot. It may overlap the frame.
    pub fn at(corner: Slot, size: Size) -> Self {
        Self { slots: Self::offsets(size).map(|offset| Slot::new(corner.index() + offset)) }
    }

    /// The block in which a slot of the grid is cell number `cell`.
    pub fn around(slot: Slot, cell: usize, size: Size) -> Self {
        Self::at(Slot::new(slot.index() - Self::offsets(size)[cell]), size)
    }

    fn offsets(size: Size) -> [usize; 4] {
        [0, size.stride(), size.stride() + 1, 1]
    }

    /// Whether it lies within the grid, so that its own tiles show which gates are in use.
    pub fn is_inside(self, size: Size) -> bool {
        let [bottom_left, _, top_right, _] = self.slots;
        size.contains(size.cell(bottom_left)) && size.contains(size.cell(top_right))
    }

    pub fn tiles(self, track: &Track) -> [Tile; 4] {
        self.slots.map(|slot| track.tile_at(slot))
    }

    pub fn gate_port(self, gate: usize) -> Port {
        self.slots[gate / 2].port(edge_of(gate))
    }

    /// The gate at a port that is reached from outside, if it is the block's.
    pub fn gate_at(self, port: Port) -> Option<usize> {
        let (slot, edge) = locate(port);
        self.slots.iter().position(|&own| own == slot).map(|cell| gate(cell, edge))
    }
}
