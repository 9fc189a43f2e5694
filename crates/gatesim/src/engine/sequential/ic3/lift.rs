//! Lifting: from the one state of a model to a cube of states that all do the same with the model's inputs.
//!
//! The values to keep are justified backwards through the graph. A true AND needs both fanins, and a false one only one
//! false fanin: one that is needed anyway, or else the one that rests on the cheapest latches.

use crate::engine::cdcl::circuit::CircuitSolver;
use crate::engine::sequential::system::{Cube, System};
use crate::model::aig::Lit;
use crate::model::ledger::{Lease, Ledger, Limited};

/// The cost of showing that a true literal is false.
const IMPOSSIBLE: u32 = u32::MAX;

/// States, and the inputs that take each of them to where it was wanted.
#[derive(Debug)]
pub(super) struct Lifted {
    pub cube: Cube,
    /// The others are low.
    pub high_inputs: Vec<Lit>,
}

#[derive(Debug)]
pub(super) struct Lifter {
    /// For each literal, the dearest latch that it takes to show that it is false.
    costs: Vec<u32>,
    /// For each literal, whether that must be shown.
    needed: Vec<bool>,
    _lease: Lease,
}

fn slot(lit: Lit) -> usize {
    lit.code() as usize
}

impl Lifter {
    pub(super) fn new(system: &System, ledger: &Ledger) -> Limited<Self> {
        let literals = 2 * system.aig.len();
        let _lease = ledger.lease(literals * (size_of::<u32>() + size_of::<bool>()))?;
        Ok(Self { costs: vec![0; literals], needed: vec![false; literals], _lease })
    }

    /// The part of the solver's model that makes `targets` true and the cycle allowed. It prefers active latches.
    pub(super) fn lift(
        &mut self,
        system: &System,
        solver: &CircuitSolver,
        targets: impl Iterator<Item = Lit>,
        activity: &[u32],
        ledger: &mut Ledger,
    ) -> Limited<Lifted> {
        ledger.visit(system.aig.len())?;
        self.find_costs(system, solver, activity);
        self.needed.fill(false);
        for target in targets.chain([system.allowed]) {
            debug_assert!(self.costs[slot(!target)] != IMPOSSIBLE, "the model does not meet its target");
            self.needed[slot(!target)] = true;
        }
        self.justify(system);
        let must_be_true = |lit: &Lit| self.needed[slot(!*lit)];
        Ok(Lifted {
            cube: system.latch_lits().flat_map(|latch| [latch, !latch]).filter(must_be_true).collect(),
            high_inputs: system.aig.inputs().take(system.input_count()).filter(must_be_true).collect(),
        })
    }

    fn find_costs(&mut self, system: &System, solver: &CircuitSolver, activity: &[u32]) {
        (self.costs[slot(Lit::FALSE)], self.costs[slot(Lit::TRUE)]) = (0, IMPOSSIBLE);
        for leaf in system.aig.inputs() {
            let is_latch = leaf.node() >= system.first_latch();
            let false_lit = leaf ^ (solver.value(leaf) == Some(true));
            self.costs[slot(false_lit)] = if is_latch { IMPOSSIBLE - 1 - activity[leaf.node()] } else { 0 };
            self.costs[slot(!false_lit)] = IMPOSSIBLE;
        }
        for node in system.aig.ands() {
            let ([a, b], and) = (system.aig.fanins(node), Lit::of(node));
            self.costs[slot(and)] = self.costs[slot(a)].min(self.costs[slot(b)]);
            self.costs[slot(!and)] = self.costs[slot(!a)].max(self.costs[slot(!b)]);
        }
    }

    fn justify(&mut self, system: &System) {
        for node in system.aig.ands().rev() {
            let ([a, b], and) = (system.aig.fanins(node), Lit::of(node));
            if self.needed[slot(!and)] {
                (self.needed[slot(!a)], self.needed[slot(!b)]) = (true, true);
            } else if self.needed[slot(and)] && !self.needed[slot(a)] && !self.needed[slot(b)] {
                let cheaper = if self.costs[slot(a)] <= self.costs[slot(b)] { a } else { b };
                self.needed[slot(cheaper)] = true;
            }
        }
    }
}
