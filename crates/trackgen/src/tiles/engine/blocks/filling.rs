//! Every way to fill a block with no loose end inside, and what each lets through. The tables are built on first use.

use crate::goal::Goal;
use crate::tiles::engine::blocks::block::{GATES, Gates, gate, gates_of, inner_neighbour, onward};
use crate::tiles::model::edge::{Edge, Edges};
use crate::tiles::model::tile::Tile;
use itertools::iproduct;
use std::sync::LazyLock;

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
        let (mut through, mut has_trap) = ([0; GATES], false);
        for (cell, edge) in iproduct!(0..4, Edge::ALL).filter(|&(cell, edge)| tiles[cell].uses(edge)) {
            let mut gates = gates_reached(goal, tiles, cell, edge);
            if inner_neighbour(cell, edge).is_none() {
                // Where direction does not matter, a gate is joined to itself.
                gates |= Gates::from(goal == Goal::Connected) << gate(cell, edge);
                through[gate(cell, edge)] = gates;
            }
            has_trap |= gates == 0;
        }
        Self { tiles, through, has_trap }
    }

    /// Whether it lets through all that `other` does, and so can take its place whatever lies outside.
    pub fn covers(&self, other: &Self) -> bool {
        // The eight sets are compared at once, as the bytes of one word.
        let lost = u64::from_le_bytes(other.through) & !u64::from_le_bytes(self.through);
        !self.has_trap && lost == 0
    }
}

/// The gates that are reached from this way into a cell.
fn gates_reached(goal: Goal, tiles: [Tile; 4], cell: usize, entry: Edge) -> Gates {
    let (mut gates, mut seen, mut stack) = (0, [Edges::NONE; 4], vec![(cell, entry)]);
    while let Some((cell, entry)) = stack.pop() {
        for exit in onward(goal, tiles[cell], entry).iter() {
            match inner_neighbour(cell, exit) {
                None => gates |= 1 << gate(cell, exit),
                Some(_) if seen[cell].contains(exit) => {}
                Some(next) => {
                    seen[cell] = seen[cell].with(exit);
                    stack.push((next, exit.opposite()));
                }
            }
        }
    }
    gates
}

pub(super) struct Fillings {
    /// The fillings that use each set of gates, in the order of their tiles.
    by_gates: Vec<Vec<Filling>>,
}

impl Fillings {
    pub fn for_goal(goal: Goal) -> &'static Self {
        static WEAK: LazyLock<Fillings> = LazyLock::new(|| Fillings::new(Goal::Connected));
        static STRONG: LazyLock<Fillings> = LazyLock::new(|| Fillings::new(Goal::StronglyConnected));
        if goal == Goal::Connected { &WEAK } else { &STRONG }
    }

    fn new(goal: Goal) -> Self {
        let tiles: Vec<_> = Tile::all().collect();
        let mut by_gates = vec![Vec::new(); 1 << GATES];
        let meet = |a: Tile, edge: Edge, b: Tile| a.uses(edge) == b.uses(edge.opposite());
        for (&a, &b) in iproduct!(&tiles, &tiles).filter(|&(&a, &b)| meet(a, Edge::Top, b)) {
            for (&c, &d) in iproduct!(&tiles, &tiles) {
                if meet(b, Edge::Right, c) && meet(c, Edge::Bottom, d) && meet(d, Edge::Left, a) {
                    by_gates[usize::from(gates_of([a, b, c, d]))].push(Filling::new([a, b, c, d], goal));
                }
            }
        }
        Self { by_gates }
    }

    pub fn using(&self, gates: Gates) -> &[Filling] {
        &self.by_gates[usize::from(gates)]
    }

    /// The filling of a block of a track with no loose end.
    pub fn of(&self, tiles: [Tile; 4]) -> &Filling {
        let group = self.using(gates_of(tiles));
        &group[group.partition_point(|filling| filling.tiles < tiles)]
    }
}
