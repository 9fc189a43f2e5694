//! Decides when the relaxation is worth its work.
//!
//! It starts with a grant of steps, and earns one for each step of the rest of the search. Its own steps have a price,
//! which is low if it is tight. With no credit left it rests until it has saved enough for a stretch of nodes.
//!
//! Invariant: a loose relaxation costs its grant, and a small share of the search. Only steps are counted, never time.

use crate::engine::presolve::effort::STEPS_PER_WORK;
use crate::engine::relaxation::tightness::Price;

/// What it saves before it ends a rest, in average calls.
const CALLS_PER_STRETCH: f64 = 32.0;
/// The average cost of a call follows about this many of the latest.
const AVERAGED_CALLS: f64 = 16.0;

pub(super) struct Credit {
    /// In steps of the search. It never exceeds the grant, so a relaxation that stops paying soon rests.
    balance: f64,
    grant: f64,
    /// In its own steps.
    average_call: f64,
    is_resting: bool,
    /// The search's work when it was last counted.
    counted_work: u64,
}

impl Credit {
    pub fn new(grant: u64, work: u64) -> Self {
        let grant = grant as f64;
        Self { balance: grant, grant, average_call: 0.0, is_resting: false, counted_work: work }
    }

    /// The steps that a call may take now that the search has done `work`, unless the relaxation rests.
    pub fn allowance(&mut self, Price(price): Price, work: u64) -> Option<u64> {
        let searched = work.saturating_sub(std::mem::replace(&mut self.counted_work, work));
        self.balance = (self.balance + searched as f64 * STEPS_PER_WORK as f64).min(self.grant);
        let stretch = CALLS_PER_STRETCH * self.average_call * price;
        self.is_resting = self.balance <= if self.is_resting { stretch.min(self.grant / 2.0) } else { 0.0 };
        // A solve that is cut short is mostly wasted, so a call may run into debt.
        (!self.is_resting).then(|| (self.balance / price).max(self.grant / 2.0) as u64)
    }

    /// Accounts for a call of `steps`, after which the search has done `work`.
    pub fn settle(&mut self, steps: u64, Price(price): Price, work: u64) {
        self.counted_work = work;
        self.average_call += (steps as f64 - self.average_call) / AVERAGED_CALLS;
        self.balance -= steps as f64 * price;
    }
}
