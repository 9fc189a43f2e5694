//! Random simulation. The run is cut into episodes that each have their own seed and start from reset, so the checksum
//! does not depend on how they are shared among threads.

use crate::engine::simd::block::{Block, LANES};
use crate::engine::simd::compiled::Compiled;
use crate::engine::simd::noise::Noise;
use crate::model::ledger::Ledger;
use fearless_simd::{Level, dispatch};
use search_support::random::Rng;
use search_support::{Budget, StopReason};

const CYCLES_PER_EPISODE: u64 = 1024;
const VECTORS_PER_EPISODE: u64 = CYCLES_PER_EPISODE * LANES as u64;

/// What [`Compiled::checksum_with`] simulates.
///
/// ```
/// use gatesim::{Budget, Compiled, RandomRun, parts};
///
/// let (run, budget) = (RandomRun::new(10_000).with_seed(7), Budget::default());
/// let ripple = Compiled::new(&parts::ripple_adder(16)?);
/// let prefix = Compiled::new(&parts::kogge_stone_adder(16)?);
/// assert_eq!(ripple.checksum_with(run, &budget)?, prefix.checksum_with(run, &budget)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct RandomRun {
    vectors: u64,
    seed: u64,
    threads: usize,
}

impl RandomRun {
    /// This many vectors, from seed 0, on one thread.
    pub fn new(vectors: u64) -> Self {
        Self { vectors, seed: 0, threads: 1 }
    }

    /// Chooses which vectors are drawn. Checksums can be compared only if their seeds are equal.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Uses up to this many threads of rayon's pool. The checksum stays the same.
    ///
    /// Needs the feature `parallel`.
    #[cfg(feature = "parallel")]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: threads.max(1), ..self }
    }
}

impl Compiled {
    /// Simulates uniformly random vectors, and returns a checksum of every output of each.
    ///
    /// Equivalent circuits with their ports in the same order have the same checksum. A circuit with latches runs as
    /// 1,024 copies side by side, which are reset every 1,024 cycles.
    ///
    /// ```
    /// use gatesim::{Compiled, parts};
    ///
    /// let m3 = parts::m3();
    /// assert_eq!(Compiled::new(&m3).checksum(5000)?, Compiled::new(&m3.to_aig()).checksum(5000)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the circuit's working set is past the memory limit of the default [`Budget`].
    pub fn checksum(&self, vectors: u64) -> Result<u64, StopReason> {
        self.checksum_with(RandomRun::new(vectors), &Budget::default())
    }

    /// [`checksum`](Self::checksum) with a seed, threads and limits.
    ///
    /// [`RandomRun`] has an example.
    ///
    /// # Errors
    ///
    /// If the budget runs out first.
    pub fn checksum_with(&self, run: RandomRun, budget: &Budget) -> Result<u64, StopReason> {
        let ledger = Ledger::new(budget);
        let episodes = run.vectors.div_ceil(VECTORS_PER_EPISODE);
        let threads = (run.threads as u64).min(episodes).clamp(1, 1024) as usize;
        let per_thread = self.program.memory() + self.starts.len() * size_of::<Block>();
        let _working_sets = ledger.lease(per_thread.saturating_mul(threads))?;
        let share = |thread: usize| {
            let mut ledger = ledger.fork();
            (thread as u64..episodes).step_by(threads).try_fold(0, |sum: u64, episode| {
                let checksum = dispatch!(Level::new(), _ => self.episode(run, episode, &mut ledger))?;
                Ok(sum.wrapping_add(checksum))
            })
        };
        #[cfg(feature = "parallel")]
        if threads > 1 {
            use rayon::prelude::*;
            return (0..threads).into_par_iter().map(share).try_reduce(|| 0, |a, b| Ok(a.wrapping_add(b)));
        }
        share(0)
    }

    #[inline(always)]
    fn episode(&self, run: RandomRun, episode: u64, ledger: &mut Ledger) -> Result<u64, StopReason> {
        let mut noise = Noise::new(Rng::for_job(run.seed, episode));
        let (mut slots, mut sampled) = (self.reset(), vec![Block::ZERO; self.starts.len()]);
        let mut digest = noise.uniform();
        let vectors = (run.vectors - episode * VECTORS_PER_EPISODE).min(VECTORS_PER_EPISODE) as usize;
        let mut counted = Block::filled(true);
        for done in (0..vectors).step_by(LANES) {
            for input in &mut self.program.inputs(&mut slots)[..self.inputs.len()] {
                *input = noise.uniform();
            }
            self.program.run_within(&mut slots, ledger)?;
            if vectors - done < LANES {
                counted = Block::first_lanes(vectors - done);
            }
            for output in 0..self.output_count {
                digest = digest.zip(self.output(&slots, output) & counted, absorb);
            }
            self.tick(&mut slots, &mut sampled);
        }
        Ok(digest.0.iter().fold(0, |sum, &word| absorb(sum, word).wrapping_mul(0x9e37_79b9_7f4a_7c15)))
    }
}

/// One-to-one in each argument, so a change to any one word changes the checksum.
#[inline(always)]
fn absorb(digest: u64, word: u64) -> u64 {
    let mixed = digest ^ word;
    let mixed = mixed.wrapping_add(mixed << 13);
    mixed ^ mixed >> 29
}
