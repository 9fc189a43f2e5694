//! Random deals, of which none comes twice.
//!
//! The deals cannot be listed in general, so that there are no new ones is inferred from a long run of repeats.

use crate::engine::generate::deal::Deal;
use crate::engine::generate::generator::Generator;
use crate::engine::limits::Stop;
use rustc_hash::FxHashSet;
use search_support::meter::Meter;
use search_support::random::Rng;

/// After this many repeats in a row for each deal so far, there are taken to be no new ones.
const REPEATS_PER_DEAL: usize = 256;
/// However many deals there have been, so many repeats in a row are enough.
const MAX_REPEATS_IN_A_ROW: usize = 400_000;
/// Dealing and setting up a search take about as long as this many of its steps.
pub(super) const WORK_PER_DEAL: u64 = 256;

#[derive(Clone, Debug)]
pub(super) struct NewDeals {
    rng: Rng,
    /// The deals of this round, kept or not.
    dealt: FxHashSet<Deal>,
    pub(super) bytes: usize,
    /// Whether a round has ended, so that the deals now come for a second time.
    pub(super) is_repeating: bool,
}

impl NewDeals {
    pub(super) fn new(rng: Rng) -> Self {
        Self { rng, dealt: FxHashSet::default(), bytes: 0, is_repeating: false }
    }

    /// A deal that has not come in this round. `None` ends the round, after which all are new again. The caller holds
    /// `held` bytes.
    pub(super) fn next(&mut self, generator: &Generator, held: usize, meter: &mut Meter) -> Stop<Option<Deal>> {
        for _ in 0..MAX_REPEATS_IN_A_ROW.min(REPEATS_PER_DEAL * self.dealt.len().max(1)) {
            meter.spend(WORK_PER_DEAL)?;
            let deal = generator.deal(&mut self.rng);
            meter.check_memory(held + self.bytes + deal.bytes())?;
            if self.dealt.insert(deal.clone()) {
                self.bytes += deal.bytes();
                return Ok(Some(deal));
            }
        }
        *self = Self { is_repeating: true, ..Self::new(self.rng.clone()) };
        Ok(None)
    }
}
