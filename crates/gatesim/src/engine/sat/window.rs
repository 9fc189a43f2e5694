//! Proves two nodes equal from the few gates below them, by truth tables. Synthesis changes a circuit a small piece at
//! a time, so this settles most pairs without SAT.

use crate::engine::simd::block::{Block, LANES};
use crate::model::aig::{Aig, Lit};
use itertools::Itertools;
use std::cmp::Reverse;

const MAX_GATES: usize = 60;

/// Literals that are all true.
pub(crate) type Cube = Vec<Lit>;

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
        self.difference(aig, a, b, |_| false) == Block::ZERO
    }

    /// The values of the nearby control signals for which `a` and `b` may differ, whatever the other leaves are. If no
    /// input gives any of these, the two are equal.
    pub(crate) fn control_cases(&mut self, aig: &Aig, a: Lit, b: Lit, is_control: impl Fn(usize) -> bool) -> Vec<Cube> {
        let difference = self.difference(aig, a, b, &is_control);
        let leaves = self.leaves.iter().copied().enumerate();
        let controls = leaves.filter(|&(_, node)| is_control(node)).sorted_by_key(|&(_, node)| node).collect_vec();
        let mask: usize = controls.iter().map(|&(variable, _)| 1 << variable).sum();
        let mut may_differ = Block::ZERO;
        (0..LANES).filter(|&row| difference.lane(row)).for_each(|row| may_differ.set_lane(row & mask));
        let rows = (0..LANES).filter(|&row| may_differ.lane(row)).collect_vec();

        // Each row that no cube covers yet grows into a prime one: a set of rows in which some signals are free.
        let (mut cubes, mut covered) = (Vec::new(), Block::ZERO);
        for row in rows {
            if covered.lane(row) {
                continue;
            }
            let (mut members, mut cube) = (vec![row], Cube::new());
            for &(variable, node) in &controls {
                let mirrored = members.iter().map(|member| member ^ 1 << variable).collect_vec();
                if mirrored.iter().all(|&row| may_differ.lane(row)) {
                    members.extend(mirrored);
                } else {
                    cube.push(Lit::of(node) ^ (row >> variable & 1 == 0));
                }
            }
            members.into_iter().for_each(|member| covered.set_lane(member));
            cubes.push(cube);
        }
        cubes
    }

    /// The truth table of `a ≠ b` over the leaves of a window that does not open the nodes that are `opaque`.
    fn difference(&mut self, aig: &Aig, a: Lit, b: Lit, opaque: impl Fn(usize) -> bool) -> Block {
        self.leaves.drain(..).chain(self.gates.drain(..)).for_each(|node| self.places[node] = None);
        self.places.resize(aig.len(), None);
        [a, b].into_iter().for_each(|lit| self.include(lit.node()));
        self.grow(aig, opaque);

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
        self.table(a) ^ self.table(b)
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
    fn grow(&mut self, aig: &Aig, opaque: impl Fn(usize) -> bool) {
        while self.gates.len() < MAX_GATES {
            let added = |node| aig.fanins(node).iter().filter(|lit| self.places[lit.node()].is_none()).count();
            let gates = self.leaves.iter().enumerate().filter(|&(_, &node)| aig.is_and(node) && !opaque(node));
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
