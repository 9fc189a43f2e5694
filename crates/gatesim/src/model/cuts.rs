//! For each node of an AIG, the sets of up to three nodes that determine it, and its function of each.
//!
//! This is cut enumeration, as in technology mapping: the cuts of an AND are the unions of a cut of each fanin. One
//! that contains a cut already found is dropped, since the smaller says more.

use crate::model::aig::{Aig, Lit};
use crate::model::ledger::{Lease, Ledger, Limited};
use std::ops::Range;

/// A function of three variables: bit `m` is its value where variable `i` is bit `i` of `m`.
pub(crate) type Truth = u8;

pub(crate) const VARIABLES: [Truth; 3] = [0xaa, 0xcc, 0xf0];

/// Adders written as sums of products need about a dozen.
const MAX_CUTS_PER_NODE: usize = 20;

/// Cuts are kept in pages, as one growing table would need up to three times their size.
const NODES_PER_PAGE: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cut {
    /// Ascending, and then 0 for each that is absent.
    pub nodes: [u32; 3],
    size: u8,
    pub truth: Truth,
}

impl Cut {
    fn unit(node: usize) -> Self {
        Self { nodes: [node as u32, 0, 0], size: 1, truth: VARIABLES[0] }
    }

    pub(crate) fn leaves(&self) -> &[u32] {
        &self.nodes[..usize::from(self.size)]
    }

    /// The same leaves, with another function of them.
    pub(crate) fn with_truth(self, truth: Truth) -> Self {
        Self { truth, ..self }
    }

    fn is_within(&self, other: &Self) -> bool {
        self.leaves().iter().all(|leaf| other.nodes.contains(leaf))
    }

    fn union(&self, other: &Self) -> Option<Self> {
        let mut union = *self;
        for &leaf in other.leaves().iter().filter(|leaf| !self.nodes.contains(leaf)) {
            *union.nodes.get_mut(usize::from(union.size))? = leaf;
            union.size += 1;
        }
        union.nodes[..usize::from(union.size)].sort_unstable();
        Some(union)
    }

    /// The function of `lit`, whose cut this is, over the leaves of a wider one.
    fn truth_over(&self, wider: &Self, lit: Lit) -> Truth {
        let variable = |leaf| wider.nodes.iter().position(|&node| node == leaf).map_or(0, |at| VARIABLES[at]);
        let [a, b, c] = self.nodes.map(variable);
        // Shannon expansion, with each of this cut's variables given as a truth table over the wider cut.
        let row = |m: u8| (self.truth >> m & 1).wrapping_neg();
        let choose = |select: Truth, low: Truth, high: Truth| low & !select | high & select;
        let pair = |m| choose(a, row(m), row(m + 1));
        choose(c, choose(b, pair(0), pair(2)), choose(b, pair(4), pair(6))) ^ lit.mask() as Truth
    }
}

#[derive(Debug)]
pub(crate) struct Cuts {
    pages: Vec<Vec<Cut>>,
    /// Where in its page each node's cuts are. They begin with the node itself.
    spans: Vec<Range<u16>>,
    lease: Lease,
}

impl Cuts {
    pub(crate) fn new(aig: &Aig, ledger: &mut Ledger) -> Limited<Self> {
        let lease = ledger.lease(aig.len() * size_of::<Range<u16>>())?;
        let pages = vec![Vec::new(); aig.len().div_ceil(NODES_PER_PAGE)];
        let mut all = Self { pages, spans: Vec::with_capacity(aig.len()), lease };
        let mut found: Vec<Cut> = Vec::new();
        for node in 0..aig.len() {
            ledger.spend(1)?;
            if aig.is_and(node) {
                let [a, b] = aig.fanins(node);
                for (left, right) in itertools::iproduct!(all.with_unit(a.node()), all.with_unit(b.node())) {
                    let Some(mut cut) = left.union(right) else { continue };
                    if found.len() < MAX_CUTS_PER_NODE && !found.iter().any(|known| known.is_within(&cut)) {
                        cut.truth = left.truth_over(&cut, a) & right.truth_over(&cut, b);
                        found.push(cut);
                    }
                }
            }
            all.store(node, &mut found)?;
        }
        Ok(all)
    }

    fn store(&mut self, node: usize, found: &mut Vec<Cut>) -> Limited<()> {
        let page = &mut self.pages[node / NODES_PER_PAGE];
        let start = page.len() as u16;
        page.push(Cut::unit(node));
        page.append(found);
        self.spans.push(start..page.len() as u16);
        if (node + 1).is_multiple_of(NODES_PER_PAGE) {
            page.shrink_to_fit();
            self.lease.grow(size_of_val(&page[..]))?;
        }
        Ok(())
    }

    fn with_unit(&self, node: usize) -> &[Cut] {
        let Range { start, end } = self.spans[node];
        &self.pages[node / NODES_PER_PAGE][start.into()..end.into()]
    }

    /// The cuts of an AND, the first of which is its two fanins. Other nodes have none.
    pub(crate) fn of(&self, node: usize) -> &[Cut] {
        &self.with_unit(node)[1..]
    }
}
