//! What a store knows of its search's budget.

use search_support::StopReason;
use search_support::meter::Meter;
use std::panic::AssertUnwindSafe;

#[derive(Debug)]
pub(super) struct Allowance {
    /// Wrapped so that the public store stays unwind safe. No invariant spans a call to the budget's callbacks.
    pub meter: AssertUnwindSafe<Meter>,
    /// What the search holds outside the store, apart from clauses.
    pub held: usize,
    pub clause_bytes: usize,
    /// Since the last look at the budget.
    pub steps: usize,
    /// Why the latest conflict was raised, if it was a stop.
    pub interruption: Option<StopReason>,
    pub was_interrupted: bool,
}

impl Allowance {
    pub fn new(meter: Meter, held: usize) -> Self {
        Self {
            meter: AssertUnwindSafe(meter),
            held,
            clause_bytes: 0,
            steps: 0,
            interruption: None,
            was_interrupted: false,
        }
    }

    pub fn memory_limit(&self) -> usize {
        self.meter.memory_limit()
    }
}
