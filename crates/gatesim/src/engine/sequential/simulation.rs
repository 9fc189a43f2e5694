//! Random runs from the start, which find the failures that are deep but not rare.

use crate::engine::sequential::run::{Runs, Stimulus};
use crate::engine::sequential::system::{System, Witness};
use crate::model::ledger::{Ledger, Limited};

/// The cycles of each run, in turn.
const LENGTHS: [usize; 6] = [32, 128, 32, 256, 64, 2048];

#[derive(Debug)]
pub(super) struct Simulation {
    runs: Runs,
    stimulus: Stimulus,
    /// It also counts the restarts.
    seed: usize,
    cycle: usize,
}

impl Simulation {
    pub(super) fn new(system: &System, ledger: &Ledger) -> Limited<Self> {
        let (mut runs, mut stimulus) = (Runs::new(system, ledger)?, Stimulus::new(system, 0));
        runs.restart(stimulus.start_state(system));
        Ok(Self { runs, stimulus, seed: 0, cycle: 0 })
    }

    /// Simulates one cycle.
    pub(super) fn step(&mut self, system: &System, ledger: &mut Ledger) -> Limited<Option<Witness>> {
        self.runs.settle(system, self.stimulus.inputs(), ledger)?;
        self.runs.tick(system);
        self.cycle += 1;
        let failing = self.runs.alive & system.bad.word(&self.runs.words);
        if failing != 0 {
            return Ok(Some(self.witness(system, failing.trailing_zeros())));
        }
        if self.runs.alive == 0 || self.cycle == LENGTHS[self.seed % LENGTHS.len()] {
            (self.seed, self.cycle) = (self.seed + 1, 0);
            self.stimulus = Stimulus::new(system, self.seed as u64);
            self.runs.restart(self.stimulus.start_state(system));
        }
        Ok(None)
    }

    fn witness(&self, system: &System, lane: u32) -> Witness {
        let is_high = |word: u64| (word >> lane) & 1 == 1;
        let mut stimulus = Stimulus::new(system, self.seed as u64);
        let state = stimulus.start_state(system);
        Witness {
            high_starts: system.high_starts(|latch| is_high(state[latch])),
            inputs: (0..self.cycle).map(|_| stimulus.inputs().map(is_high).collect()).collect(),
        }
    }
}
