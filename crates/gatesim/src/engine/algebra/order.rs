//! The order in which nodes are replaced.
//!
//! It is a reverse topological order, by Kahn's algorithm, so a node that has been replaced never comes back.

use crate::engine::algebra::function::Function;
use crate::model::aig::Lit;
use crate::model::ledger::{Ledger, Limited};
use itertools::Itertools;
use std::collections::BinaryHeap;

/// What ordering holds for each node: its readers, two marks, and a place on a stack and in a heap.
const ORDERING_BYTES: usize = 48;

/// A node, and the function of earlier nodes that takes its place in the polynomial.
pub(crate) struct Substitution {
    pub node: usize,
    pub function: Function,
}

/// Readers first, and otherwise the latest node first, except that the inner gates of an adder that was not recognised
/// follow their only reader at once. `None` if the functions form a cycle.
pub(crate) fn substitutions(
    functions: &[Option<Function>],
    product: &[Lit],
    ledger: &mut Ledger,
) -> Limited<Option<Vec<Substitution>>> {
    let _tables = ledger.lease(functions.len() * ORDERING_BYTES)?;
    let leaves = |node: usize| functions[node].iter().flat_map(Function::leaves).map(|&leaf| leaf as usize);
    let mut readers = vec![0; functions.len()];
    let mut used = vec![false; functions.len()];
    let mut pending = product.iter().map(|lit| lit.node()).collect_vec();
    while let Some(node) = pending.pop() {
        ledger.visit(1)?;
        if !std::mem::replace(&mut used[node], true) {
            pending.extend(leaves(node).inspect(|&leaf| readers[leaf] += 1));
        }
    }
    let is_inner = (0..functions.len()).map(|node| readers[node] == 1 && leaves(node).count() == 2).collect_vec();
    // The heap gives its greatest first: an inner gate before any other, and then the latest node.
    let mut ready: BinaryHeap<_> =
        (0..functions.len()).filter(|&node| used[node] && readers[node] == 0).map(|node| (false, node)).collect();
    let mut plan = Vec::with_capacity(functions.len());
    while let Some((_, node)) = ready.pop() {
        ledger.visit(4)?;
        plan.extend(functions[node].clone().map(|function| Substitution { node, function }));
        for leaf in leaves(node) {
            readers[leaf] -= 1;
            if readers[leaf] == 0 {
                ready.push((is_inner[leaf], leaf));
            }
        }
    }
    Ok(readers.iter().all(|&count| count == 0).then_some(plan))
}
