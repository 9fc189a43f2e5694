//! Sixty-four runs of a system at once, one in each bit, or lane, of a word; and random inputs for them.

use crate::engine::sequential::system::{Start, System};
use crate::model::ledger::{Lease, Ledger, Limited};
use search_support::random::Rng;

#[derive(Debug)]
pub(super) struct Runs {
    /// Each node's values in the cycle that last settled.
    pub words: Vec<u64>,
    /// The lanes that have met the constraints in all earlier cycles.
    pub alive: u64,
    state: Vec<u64>,
    _lease: Lease,
}

impl Runs {
    /// Its lease covers a [`Stimulus`] too.
    pub(super) fn new(system: &System, ledger: &Ledger) -> Limited<Self> {
        let words = system.aig.len() + system.latches.len();
        let _lease = ledger.lease(words * size_of::<u64>() + 2 * system.input_count() * size_of::<Bias>())?;
        Ok(Self { words: vec![0; system.aig.len()], alive: 0, state: Vec::new(), _lease })
    }

    pub(super) fn restart(&mut self, state: Vec<u64>) {
        (self.state, self.alive) = (state, u64::MAX);
    }

    pub(super) fn settle(
        &mut self,
        system: &System,
        inputs: impl Iterator<Item = u64>,
        ledger: &mut Ledger,
    ) -> Limited<()> {
        for (word, leaf) in self.words[1..].iter_mut().zip(inputs.chain(self.state.iter().copied())) {
            *word = leaf;
        }
        system.aig.simulate(&mut self.words);
        ledger.visit(system.aig.len() / 2 + 1)
    }

    /// A clock edge.
    pub(super) fn tick(&mut self, system: &System) {
        self.alive &= system.allowed.word(&self.words);
        for (word, latch) in self.state.iter_mut().zip(&system.latches) {
            *word = latch.next.word(&self.words);
        }
    }
}

/// How one input behaves in each lane. Uniform bits would pull a reset every other cycle and never get far, so in some
/// lanes an input keeps to one level, mostly or always.
#[derive(Clone, Copy, Debug)]
struct Bias {
    level: u64,
    /// The lanes that are uniform after all.
    uniform: u64,
    /// The lanes that leave their level once in sixteen cycles.
    restless: u64,
}

/// Random start values and inputs. The same seed gives the same again, so a run need not be recorded.
#[derive(Debug)]
pub(super) struct Stimulus {
    rng: Rng,
    biases: Vec<Bias>,
}

impl Stimulus {
    pub(super) fn new(system: &System, seed: u64) -> Self {
        /// In these lanes every input is uniform.
        const PLAIN_LANES: u64 = 0xffff;
        let mut rng = Rng::new(seed);
        let bias = |_| Bias { level: rng.bits(), uniform: rng.bits() | PLAIN_LANES, restless: rng.bits() };
        let biases = (0..system.input_count()).map(bias).collect();
        Self { rng, biases }
    }

    pub(super) fn start_state(&mut self, system: &System) -> Vec<u64> {
        let start = system.latches.iter().map(|latch| match latch.start {
            Start::Known(value) => u64::from(value).wrapping_neg(),
            Start::Free(_) => self.rng.bits(),
        });
        start.collect()
    }

    /// The inputs of the next cycle.
    pub(super) fn inputs(&mut self) -> impl Iterator<Item = u64> + '_ {
        let Self { rng, biases } = self;
        biases.iter().map(move |bias| {
            let bits = rng.bits();
            let rare = bits & bits.rotate_left(13) & bits.rotate_left(29) & bits.rotate_left(47);
            bias.level ^ (bits & bias.uniform) ^ (rare & bias.restless & !bias.uniform)
        })
    }
}
