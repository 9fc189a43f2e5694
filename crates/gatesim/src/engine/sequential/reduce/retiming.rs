//! Forward retiming: a gate that reads only latches becomes a latch, and is computed a cycle earlier.
//!
//! Two circuits that differ by retiming have few signals in common. With the latches of both moved forward, many line
//! up again, and signal correspondence can find them. See Leiserson and Saxe, "Retiming Synchronous Circuitry"
//! (Algorithmica 1991).

use crate::engine::sequential::reduce::reduction::{Equalities, Reduction};
use crate::engine::sequential::system::{Latch, Start, System};
use crate::engine::sequential::unrolling::VISITS_PER_COPY;
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::{Ledger, Limited};

/// A start value, two places in the copy, and a new latch with its origin.
const BYTES_PER_NODE: usize = 16 + 2 * size_of::<Latch>();

/// For each node that depends only on latches with a known start, its value in the first cycle.
fn start_values(system: &System) -> Vec<Option<bool>> {
    let mut values = vec![None; system.first_latch()];
    values.extend(system.latches.iter().map(|latch| match latch.start {
        Start::Known(value) => Some(value),
        Start::Free(_) => None,
    }));
    for node in system.aig.ands() {
        let [a, b] =
            system.aig.fanins(node).map(|lit| values[lit.node()].map(|value: bool| value != lit.is_inverted()));
        values.push(a.zip(b).map(|(a, b)| a && b));
    }
    values
}

/// Moves the latches forward over every such gate, or returns `None` if there is none.
pub(super) fn retime(system: &System, ledger: &mut Ledger) -> Limited<Option<Reduction>> {
    let _lease = ledger.lease(system.aig.len() * BYTES_PER_NODE)?;
    let starts = start_values(system);
    let moved: Vec<usize> = system.aig.ands().filter(|&node| starts[node].is_some()).collect();
    if moved.is_empty() {
        return Ok(None);
    }
    let mut aig = Aig::new(system.aig.input_count() + moved.len(), ledger)?;
    aig.reserve(system.aig.ands().len())?;

    // Each node's value in this cycle.
    let mut now: Vec<Lit> = (0..system.aig.ands().start).map(Lit::of).collect();
    let mut new_latches = (now.len()..).map(Lit::of);
    for node in system.aig.ands() {
        ledger.visit(VISITS_PER_COPY)?;
        let latch = starts[node].and_then(|_| new_latches.next());
        now.push(latch.unwrap_or_else(|| aig.copy_and(&system.aig, node, &now)));
    }

    // The value in the next cycle of each latch and each moved gate.
    let mut next = vec![Lit::FALSE; system.first_latch()];
    next.extend(system.next_state(&now));
    next.resize(system.aig.len(), Lit::FALSE);
    let mut latches: Vec<_> = system.latches.iter().map(|&old| Latch { next: old.next.through(&now), ..old }).collect();
    for &node in &moved {
        ledger.visit(VISITS_PER_COPY)?;
        next[node] = aig.copy_and(&system.aig, node, &next);
        latches.push(Latch { next: next[node], start: Start::Known(starts[node] == Some(true)) });
    }

    let retimed = System { aig, latches, allowed: system.allowed.through(&now), bad: system.bad.through(&now) };
    let origins: Vec<_> = system.latch_lits().chain(moved.into_iter().map(Lit::of)).collect();
    Reduction::of_cone(&retimed, &origins, Equalities::default(), ledger).map(Some)
}
