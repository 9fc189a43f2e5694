//! Proves two nodes equal from the few gates below them, by truth tables. Synthesis changes a circuit a small piece at
//! a time, so this settles most pairs without SAT.

use crate::engine::simd::block::Block;
use crate::model::aig::{Aig, Lit};
use std::cmp::Reverse;

const MAX_GATES: usize = 60;

/// A cut below two nodes and the gates above it. The buffers are kept from one pair to the next.
#[derive(Debug, Default)]
pub(crate) struct Window {
    leaves: Vec<usize>,
    gates: Vec<usize>,
    tables: Vec<Block>,
    /// For each node, where its table is. Nodes outside the window have `None`.
    places: Vec<Option<u16>>,
}

impl Window {
    /// `false` proves nothing: the leaves are taken as independent, and may not be.
    pub(crate) fn proves_equal(&mut self, aig: &Aig, a: Lit, b: Lit) -> bool {
        self.places.resize(aig.len(), None);
        [a, b].into_iter().for_each(|lit| self.include(lit.node()));
        self.grow(aig);

        self.gates.sort_unstable();
        self.tables.clear();
        for (index, &node) in self.leaves.iter().chain(&self.gates).enumerate() {
            self.places[node] = Some(index as u16);
            self.tables.push(match node {
                0 => Block::ZERO,
                _ if index < self.leaves.len() => Block::counting(index, 0),
                _ => self.table(aig.fanins(node)[0]) & self.table(aig.fanins(node)[1]),
            });
        }
        let equal = self.table(a) == self.table(b);
        self.leaves.drain(..).chain(self.gates.drain(..)).for_each(|node| self.places[node] = None);
        equal
    }

    fn table(&self, lit: Lit) -> Block {
        self.tables[usize::from(self.places[lit.node()].unwrap_or(0))] ^ Block::splat(lit.mask())
    }

    fn include(&mut self, node: usize) {
        if self.places[node].replace(0).is_none() {
            self.leaves.push(node);
        }
    }

    /// Moves the boundary down, always past the leaf that adds the fewest new leaves, and of those the latest.
    fn grow(&mut self, aig: &Aig) {
        while self.gates.len() < MAX_GATES {
            let added = |node| aig.fanins(node).iter().filter(|lit| self.places[lit.node()].is_none()).count();
            let gates = self.leaves.iter().enumerate().filter(|&(_, &node)| aig.is_and(node));
            let best = gates.map(|(index, &node)| (added(node), Reverse(node), index)).min();
            // The leaf itself goes, which makes room for one more.
            let Some((_, _, index)) = best.filter(|&(added, ..)| self.leaves.len() + added <= Block::VARIABLES + 1)
            else {
                return;
            };
            let node = self.leaves.swap_remove(index);
            self.gates.push(node);
            aig.fanins(node).into_iter().for_each(|lit| self.include(lit.node()));
        }
    }
}
