//! Several cycles of a system as one combinational graph. Structural hashing shares what the cycles have in common, and
//! folds away whatever the start values decide.

use crate::engine::sequential::system::{Start, System};
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::{Ledger, Limited};

/// What it costs to copy an AND, as visits to a node.
pub(super) const VISITS_PER_COPY: usize = 6;

#[derive(Debug)]
pub(super) struct Unrolling {
    /// Its inputs are the latches of the first cycle, and then the inputs of each cycle.
    pub aig: Aig,
    latch_count: usize,
    input_count: usize,
}

impl Unrolling {
    /// It has inputs for this many cycles, and no gates yet.
    pub(super) fn new(system: &System, cycles: usize, ledger: &Ledger) -> Limited<Self> {
        let (latch_count, input_count) = (system.latches.len(), system.input_count());
        Ok(Self { aig: Aig::new(latch_count + cycles * input_count, ledger)?, latch_count, input_count })
    }

    /// A first state in which every latch is free.
    pub(super) fn any_state(&self) -> Vec<Lit> {
        self.aig.inputs().take(self.latch_count).collect()
    }

    pub(super) fn start_state(&self, system: &System) -> Vec<Lit> {
        let start = system.latches.iter().zip(self.aig.inputs()).map(|(latch, free)| match latch.start {
            Start::Known(value) => Lit::FALSE ^ value,
            Start::Free(_) => free,
        });
        start.collect()
    }

    pub(super) fn inputs(&self, cycle: usize) -> impl Iterator<Item = Lit> + use<> {
        let first = 1 + self.latch_count + cycle * self.input_count;
        (first..first + self.input_count).map(Lit::of)
    }

    /// The start of a map from the system's nodes to a cycle's literals: the constant, the inputs and the latches.
    pub(super) fn leaves(&self, cycle: usize, state: &[Lit]) -> Vec<Lit> {
        [Lit::FALSE].into_iter().chain(self.inputs(cycle)).chain(state.iter().copied()).collect()
    }

    /// A node's literal in a cycle, given the cycle's leaves and earlier nodes in `map`. A new AND joins the map.
    pub(super) fn extend(&mut self, system: &System, node: usize, map: &mut Vec<Lit>) -> Limited<Lit> {
        if node == map.len() {
            self.aig.reserve(1)?;
            let lit = self.aig.copy_and(&system.aig, node, map);
            map.push(lit);
        }
        Ok(map[node])
    }
}
