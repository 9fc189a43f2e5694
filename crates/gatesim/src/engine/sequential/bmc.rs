//! Bounded model checking: one SAT question for each cycle, about the system unrolled from its start.
//!
//! Cycles are asked about in order, so its witness is a shortest one. See Biere, Cimatti, Clarke and Zhu, "Symbolic
//! Model Checking without BDDs" (TACAS 1999).

use crate::engine::cdcl::circuit::CircuitSolver;
use crate::engine::cdcl::solver::Answer;
use crate::engine::sequential::system::{System, Witness};
use crate::engine::sequential::unrolling::{Unrolling, VISITS_PER_COPY};
use crate::model::aig::Lit;
use crate::model::ledger::{Lease, Ledger, Limited};
use search_support::StopReason;

const CONFLICTS_PER_STEP: u64 = 128;
/// A graph's inputs are fixed when it is made. The first has about this many, and is replaced if they run out.
const FIRST_INPUTS: usize = 1 << 15;
const HORIZON_GROWTH: usize = 4;
/// An unrolled node with its entry in the hash table, and the slack of their growth.
const BYTES_PER_NODE: usize = 64;
/// It would fill any memory in the end, so it gives up at one part in this many, and leaves the rest to the others.
const MEMORY_PARTS: usize = 3;

#[derive(Debug)]
pub(super) struct Bmc {
    unrolling: Unrolling,
    solver: CircuitSolver,
    /// How many cycles the unrolling has inputs for.
    horizon: usize,
    /// How many it has gates for.
    cycles: usize,
    /// The state after these.
    state: Vec<Lit>,
    /// Whether the last of them is bad.
    bad: Lit,
    _lease: Lease,
}

impl Bmc {
    pub(super) fn new(system: &System, ledger: &Ledger) -> Limited<Self> {
        Self::with_horizon(system, (FIRST_INPUTS / (system.input_count() + 1)).clamp(2, 1024), ledger)
    }

    fn with_horizon(system: &System, horizon: usize, ledger: &Ledger) -> Limited<Self> {
        let _lease = ledger.lease(3 * system.aig.len() * size_of::<Lit>())?;
        let unrolling = Unrolling::new(system, horizon, ledger)?;
        let state = unrolling.start_state(system);
        Ok(Self { unrolling, solver: CircuitSolver::new(ledger)?, horizon, cycles: 0, state, bad: Lit::FALSE, _lease })
    }

    /// Works on the first cycle that is not among the `cleared`, in which no run fails, and may clear it.
    pub(super) fn step(
        &mut self,
        system: &System,
        cleared: &mut usize,
        ledger: &mut Ledger,
    ) -> Limited<Option<Witness>> {
        if self.unrolling.aig.len() * BYTES_PER_NODE + self.solver.bytes() > ledger.memory_limit() / MEMORY_PARTS {
            return Err(StopReason::MemoryLimit);
        }
        if self.cycles <= *cleared {
            return self.unroll(system, ledger).map(|()| None);
        }
        match self.solver.solve(&self.unrolling.aig, &[self.bad], None, CONFLICTS_PER_STEP, ledger)? {
            Answer::Satisfiable => return Ok(Some(self.witness(system))),
            Answer::Unsatisfiable => {
                self.solver.remember_impossible(&self.unrolling.aig, &[self.bad], ledger)?;
                *cleared = self.cycles;
            }
            Answer::Unknown => {}
        }
        Ok(None)
    }

    fn unroll(&mut self, system: &System, ledger: &mut Ledger) -> Limited<()> {
        if self.cycles == self.horizon {
            *self = Self::with_horizon(system, self.horizon * HORIZON_GROWTH, ledger)?;
        }
        let mut map = self.unrolling.leaves(self.cycles, &self.state);
        ledger.visit(map.len())?;
        for node in system.aig.ands() {
            ledger.visit(VISITS_PER_COPY)?;
            self.unrolling.extend(system, node, &mut map)?;
        }
        (self.state, self.bad) = (system.next_state(&map), system.bad.through(&map));
        self.cycles += 1;
        self.solver.require_any(&self.unrolling.aig, &[system.allowed.through(&map)], ledger)
    }

    fn witness(&self, system: &System) -> Witness {
        let is_high = |input: Lit| self.solver.value(input) == Some(true);
        let first_state = self.unrolling.any_state();
        Witness {
            high_starts: system.high_starts(|latch| is_high(first_state[latch])),
            inputs: (0..self.cycles).map(|cycle| self.unrolling.inputs(cycle).map(is_high).collect()).collect(),
        }
    }
}
