//! Replaces each partial product in one step.
//!
//! With Booth encoding, a few bits of one operand select a multiple of the other. Gate by gate, the polynomial of such
//! a selector fills with products of select lines that are never 1 together. Its truth table over the operands' bits
//! has none of them. A multiple that needs an adder, such as the 3·a of radix 8, stays a leaf, so that its bits can
//! cancel against that adder's carries.

use crate::engine::algebra::function::{Expansion, terms_of};
use crate::engine::algebra::numbers::Numbers;
use crate::engine::simd::block::{Block, LANES};
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::{Lease, Ledger, Limited};
use itertools::Itertools;

/// The bits that radix 16 encodes at once.
const MAX_ENCODED_BITS: usize = 5;
/// Radix 16 selects among eight multiples.
const MAX_LEAVES: usize = MAX_ENCODED_BITS + 8;
const MAX_GATES: usize = 256;

/// What a node is computed from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// A few bits of one operand, ascending and then 0 for each that is absent.
    FewBits(Operand, [u32; MAX_ENCODED_BITS]),
    /// More bits of one operand, as a multiple of it is.
    Multiple(Operand),
    /// Both operands, with no adder on the way.
    Selector,
    /// An adder of partial products.
    Tree,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Operand {
    A,
    B,
}

impl Origin {
    fn bit(operand: Operand, node: usize) -> Self {
        Self::FewBits(operand, std::array::from_fn(|at| if at == 0 { node as u32 } else { 0 }))
    }

    fn join(self, other: Self) -> Self {
        use Origin::{FewBits, Multiple, Selector, Tree};
        match (self, other) {
            (Tree, _) | (_, Tree) => Tree,
            (FewBits(one, these), FewBits(other, those)) if one == other => {
                let [these, those] = [these, those].map(|bits| bits.into_iter().filter(|&bit| bit != 0));
                let mut union = these.merge(those).dedup();
                let bits = std::array::from_fn(|_| union.next().unwrap_or(0));
                if union.next().is_none() { FewBits(one, bits) } else { Multiple(one) }
            }
            (FewBits(one, _) | Multiple(one), FewBits(other, _) | Multiple(other)) if one == other => Multiple(one),
            _ => Selector,
        }
    }
}

pub(crate) struct PartialProducts<'a> {
    aig: &'a Aig,
    origins: Vec<Origin>,
    _lease: Lease,
}

impl<'a> PartialProducts<'a> {
    /// `addends` gives the bits that a node adds, if it is the sum or the carry of an adder.
    pub(crate) fn new<'c>(
        aig: &'a Aig,
        numbers: &Numbers<Lit>,
        addends: impl Fn(usize) -> &'c [u32],
        ledger: &mut Ledger,
    ) -> Limited<Self> {
        let one_table = (MAX_GATES + MAX_LEAVES) * size_of::<Block>() + (size_of::<i32>() << MAX_LEAVES);
        let _lease = ledger.lease(aig.len() * size_of::<Origin>() + one_table)?;
        let mut origins = vec![Origin::Tree; aig.len()];
        for (operand, bits) in [(Operand::A, &numbers.a), (Operand::B, &numbers.b)] {
            bits.iter().for_each(|bit| origins[bit.node()] = Origin::bit(operand, bit.node()));
        }
        for node in aig.ands() {
            ledger.visit(2)?;
            let [left, right] = aig.fanins(node).map(|lit| origins[lit.node()]);
            // An XOR with only one such input inverts the selected multiple.
            let selected = addends(node).iter().filter(|&&leaf| origins[leaf as usize] == Origin::Selector);
            origins[node] = if selected.count() > 1 { Origin::Tree } else { left.join(right) };
        }
        Ok(Self { aig, origins, _lease })
    }

    /// Whether the node depends on many bits of one operand, and on none of the other.
    pub(crate) fn is_multiple(&self, node: usize) -> bool {
        matches!(self.origins[node], Origin::Multiple(_))
    }

    /// The node's polynomial over the bits of the operands and of their multiples, if it is a partial product of more
    /// than one gate.
    pub(crate) fn expand(&self, node: usize, ledger: &mut Ledger) -> Limited<Option<Expansion>> {
        if self.origins[node] != Origin::Selector {
            return Ok(None);
        }
        ledger.spend(1)?;
        let Some(cone) = self.cone(node).filter(|cone| cone.gates.len() > 1) else { return Ok(None) };
        let rows = 1usize << cone.leaves.len();
        ledger.visit(rows + 4 * cone.gates.len() * rows.div_ceil(LANES))?;
        let blocks = (0..rows.div_ceil(LANES)).map(|round| cone.simulate(self.aig, round as u64)).collect_vec();
        let values = (0..rows).map(|row| i32::from(blocks[row / LANES].lane(row % LANES))).collect_vec();
        let leaves = cone.leaves.iter().map(|&leaf| leaf as u32).collect();
        Ok(Some(Expansion { leaves, terms: terms_of(values).collect() }))
    }

    /// `None` if it is too large for a truth table.
    fn cone(&self, root: usize) -> Option<Cone> {
        let (mut leaves, mut gates, mut pending) = (Vec::new(), Vec::new(), vec![root]);
        while let Some(node) = pending.pop() {
            let is_leaf = !self.aig.is_and(node) || self.is_multiple(node);
            let nodes = if is_leaf { &mut leaves } else { &mut gates };
            let Err(place) = nodes.binary_search(&node) else { continue };
            nodes.insert(place, node);
            if leaves.len() > MAX_LEAVES || gates.len() > MAX_GATES {
                return None;
            } else if !is_leaf {
                pending.extend(self.aig.fanins(node).map(Lit::node));
            }
        }
        Some(Cone { leaves, gates })
    }
}

/// Both lists ascend, so the last gate is the root.
struct Cone {
    leaves: Vec<usize>,
    gates: Vec<usize>,
}

impl Cone {
    /// One block of the root's truth table.
    fn simulate(&self, aig: &Aig, round: u64) -> Block {
        let mut tables: Vec<Block> = Vec::with_capacity(self.gates.len());
        for &gate in &self.gates {
            let [left, right] = aig.fanins(gate).map(|lit| {
                let table = match self.gates.binary_search(&lit.node()) {
                    Ok(place) => tables[place],
                    Err(_) => Block::counting(self.leaves.partition_point(|&leaf| leaf < lit.node()), round),
                };
                table ^ Block::splat(lit.mask())
            });
            tables.push(left & right);
        }
        tables[tables.len() - 1]
    }
}
