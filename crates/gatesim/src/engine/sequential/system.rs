//! A transition system: an and-inverter graph whose inputs are the circuit's inputs and then its latches.
//!
//! A run *fails* in a cycle if `bad` is true there, and `allowed` has been true in every cycle up to and including it.

use crate::model::aig::{Aig, Lit};

/// A latch's value in the first cycle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    Known(bool),
    /// Either value. The number is the latch's in the netlist, which no reduction changes.
    Free(usize),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Latch {
    pub next: Lit,
    pub start: Start,
}

/// Latch literals, in any order. It stands for the states in which all are true.
pub(super) type Cube = Vec<Lit>;

#[derive(Debug)]
pub(crate) struct System {
    pub aig: Aig,
    pub latches: Vec<Latch>,
    pub allowed: Lit,
    /// In every reachable state it implies `allowed`.
    pub bad: Lit,
}

/// A run that fails in its last cycle, or before. Reductions keep all inputs, so it fits every form of a system.
#[derive(Debug)]
pub(crate) struct Witness {
    /// The latches with a [free](Start::Free) start that start at 1, in ascending order.
    pub high_starts: Vec<usize>,
    /// For each cycle, a value for each input.
    pub inputs: Vec<Vec<bool>>,
}

impl System {
    pub(super) fn input_count(&self) -> usize {
        self.aig.input_count() - self.latches.len()
    }

    /// The node of the first latch.
    pub(super) fn first_latch(&self) -> usize {
        1 + self.input_count()
    }

    pub(super) fn latch_lits(&self) -> impl Iterator<Item = Lit> + use<> {
        self.aig.inputs().skip(self.input_count())
    }

    /// The latch that a latch literal belongs to.
    pub(super) fn latch(&self, lit: Lit) -> Latch {
        self.latches[lit.node() - self.first_latch()]
    }

    /// What gives a latch literal its value in the next cycle.
    pub(super) fn next(&self, lit: Lit) -> Lit {
        self.latch(lit).next ^ lit.is_inverted()
    }

    /// The next state in a copy of the graph, given where each node went.
    pub(super) fn next_state(&self, map: &[Lit]) -> Vec<Lit> {
        self.latches.iter().map(|latch| latch.next.through(map)).collect()
    }

    /// Whether a latch literal is false in every first cycle.
    pub(super) fn starts_false(&self, lit: Lit) -> bool {
        self.latch(lit).start == Start::Known(lit.is_inverted())
    }

    /// Whether a run can start in the cube.
    pub(super) fn can_start_in(&self, cube: &[Lit]) -> bool {
        !cube.iter().any(|&lit| self.starts_false(lit))
    }

    /// A witness's `high_starts`, given which latches are high in its first cycle, by their place in this system.
    pub(super) fn high_starts(&self, is_high: impl Fn(usize) -> bool) -> Vec<usize> {
        let free = self.latches.iter().enumerate().filter_map(|(index, latch)| match latch.start {
            Start::Free(number) if is_high(index) => Some(number),
            _ => None,
        });
        free.collect()
    }

    /// A rough measure of what a SAT question about it costs.
    pub(super) fn size(&self) -> usize {
        self.aig.ands().len() + 4 * self.latches.len()
    }
}
