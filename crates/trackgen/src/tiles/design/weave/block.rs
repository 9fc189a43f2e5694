//! Blocks of 2x2 cells, and every way to fill one with no loose end inside.
//!
//! The cells go clockwise from the bottom left, so edge `i` of cell `i` faces cell `i + 1`, and edge `i + 1` faces cell
//! `i - 1`. The other eight edges are the gates: gate `2i + j` is edge `i + 2 + j` of cell `i`.

use crate::network::Port;
use crate::tiles::grid::{Slot, place};
use crate::tiles::tile::Edges;
use crate::tiles::{Edge, Goal, Size, Tile, Track};
use itertools::iproduct;
use std::sync::LazyLock;

pub(super) const GATES: usize = 8;

/// A set of gates, a bit for each.
pub(super) type Gates = u8;

/// The members of a set of gates.
pub(super) fn each(mut gates: Gates) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || (gates != 0).then(|| gates.trailing_zeros() as usize).inspect(|_| gates &= gates - 1))
}

/// The edges to which a search for the goal goes on from `entry`.
pub(super) fn onward(goal: Goal, tile: Tile, entry: Edge) -> Edges {
    if goal == Goal::Connected { tile.joined(entry) } else { tile.exits(entry) }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Block(pub [Slot; 4]);

impl Block {
    /// The block with this bottom left slot. It may overlap the frame.
    pub fn at(corner: Slot, size: Size) -> Self {
        Self([0, size.stride(), size.stride() + 1, 1].map(|offset| Slot::new(corner.index() + offset)))
    }

    /// The block in which a slot of the grid is cell number `cell`.
    pub fn around(slot: Slot, cell: usize, size: Size) -> Self {
        Self::at(Slot::new(slot.index() - [0, size.stride(), size.stride() + 1, 1][cell]), size)
    }

    pub fn tiles(self, track: &Track) -> [Tile; 4] {
        self.0.map(|slot| track.tile_at(slot))
    }

    pub fn gate_port(self, gate: usize) -> Port {
        self.0[gate / 2].port(Edge::ALL[(gate / 2 + 2 + gate % 2) % 4])
    }

    /// The gate at a port that is reached from outside, if it is the block's.
    pub fn gate_at(self, port: Port) -> Option<usize> {
        let (slot, edge) = place(port);
        self.0.iter().position(|&own| own == slot).map(|cell| gate(cell, edge))
    }
}

fn gate(cell: usize, edge: Edge) -> usize {
    2 * cell + (edge as usize + 6 - cell) % 4
}

/// The gates that these tiles use.
pub(super) fn gates_of(tiles: [Tile; 4]) -> Gates {
    let used = |gate: usize| tiles[gate / 2].uses(Edge::ALL[(gate / 2 + 2 + gate % 2) % 4]);
    (0..GATES).fold(0, |gates, gate| gates | Gates::from(used(gate)) << gate)
}

/// Four tiles whose inner edges agree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Filling {
    pub tiles: [Tile; 4],
    /// For each gate, those at which what comes in there can come out.
    pub through: [Gates; GATES],
    /// Whether some of its track leads to no gate.
    pub has_trap: bool,
}

impl Filling {
    fn new(tiles: [Tile; 4], goal: Goal) -> Self {
        let reach = |cell: usize, edge: Edge| {
            let (mut gates, mut seen, mut stack) = (0, [Edges::default(); 4], vec![(cell, edge)]);
            while let Some((cell, entry)) = stack.pop() {
                for exit in onward(goal, tiles[cell], entry).iter() {
                    match (exit as usize + 4 - cell) % 4 {
                        2.. => gates |= 1 << gate(cell, exit),
                        _ if seen[cell].contains(exit) => {}
                        side => {
                            seen[cell] = seen[cell].toggled(exit);
                            stack.push(((cell + 1 + 2 * side) % 4, exit.opposite()));
                        }
                    }
                }
            }
            gates
        };
        let (mut through, mut has_trap) = ([0; GATES], false);
        for (cell, edge) in iproduct!(0..4, Edge::ALL).filter(|&(cell, edge)| tiles[cell].uses(edge)) {
            let mut gates: Gates = reach(cell, edge);
            if (edge as usize + 4 - cell) % 4 >= 2 {
                gates |= Gates::from(goal == Goal::Connected) << gate(cell, edge);
                through[gate(cell, edge)] = gates;
            }
            has_trap |= gates == 0;
        }
        Self { tiles, through, has_trap }
    }

    /// Whether it lets through all that `other` does, and so can take its place whatever lies outside.
    pub fn covers(&self, other: &Self) -> bool {
        !self.has_trap && u64::from_le_bytes(other.through) & !u64::from_le_bytes(self.through) == 0
    }
}

/// The fillings that use each set of gates, in the order of their tiles.
pub(super) struct Fillings(Vec<Vec<Filling>>);

impl Fillings {
    pub fn for_goal(goal: Goal) -> &'static Self {
        static WEAK: LazyLock<Fillings> = LazyLock::new(|| Fillings::new(Goal::Connected));
        static STRONG: LazyLock<Fillings> = LazyLock::new(|| Fillings::new(Goal::StronglyConnected));
        if goal == Goal::Connected { &WEAK } else { &STRONG }
    }

    fn new(goal: Goal) -> Self {
        let tiles: Vec<_> = Tile::all().collect();
        let mut groups = vec![Vec::new(); 1 << GATES];
        let meet = |a: Tile, edge: Edge, b: Tile| a.uses(edge) == b.uses(edge.opposite());
        for (&a, &b) in iproduct!(&tiles, &tiles).filter(|&(&a, &b)| meet(a, Edge::Top, b)) {
            for (&c, &d) in iproduct!(&tiles, &tiles) {
                if meet(b, Edge::Right, c) && meet(c, Edge::Bottom, d) && meet(d, Edge::Left, a) {
                    groups[usize::from(gates_of([a, b, c, d]))].push(Filling::new([a, b, c, d], goal));
                }
            }
        }
        Self(groups)
    }

    pub fn using(&self, gates: Gates) -> &[Filling] {
        &self.0[usize::from(gates)]
    }

    /// The filling of a block of a track with no loose end.
    pub fn of(&self, tiles: [Tile; 4]) -> &Filling {
        let group = self.using(gates_of(tiles));
        &group[group.partition_point(|filling| filling.tiles < tiles)]
    }
}
