//! What a store knows of its search's budget.

use search_support::StopReason;
use search_support::meter::Meter;
use std::panic::AssertUnwindSafe;

#[derive(Debug)]
pub(super) struct Allowance {
    /// The budget's callbacks would otherwise cost the public store its unwind safety. No invariant spans a call to
    /// one.
    pub meter: AssertUnwindSafe<Meter>,
    /// What the search holds outside the store, apart from clauses.
    pub held: usize,
    pub clause_bytes: usize,
    /// Since the last look at the budget.
    pub steps: usize,
    /// Why the latest conflict was raised, if it was a stop.
    pub interruption: Option<StopReason>,
}

impl Allowance {
    pub fn new(meter: Meter, held: usize) -> Self {
        Self { meter: AssertUnwindSafe(meter), held, clause_bytes: 0, steps: 0, interruption: None }
    }

    pub fn memory_limit(&self) -> usize {
        self.meter.memory_limit()
    }
}
