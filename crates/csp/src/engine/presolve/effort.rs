//! The account of a piece of optional work, which has a limit of its own inside the search's budget.

use search_support::StopReason;
use search_support::meter::Meter;

/// Elementary steps in one step of the budget.
pub(crate) const STEPS_PER_WORK: u64 = 16;

/// Counts elementary steps, and never time, so that work is given up at the same point on every platform.
pub(crate) struct Effort<'a> {
    meter: &'a mut Meter,
    spent: u64,
    limit: u64,
}

impl<'a> Effort<'a> {
    pub fn new(meter: &'a mut Meter, limit: u64) -> Self {
        Self { meter, spent: 0, limit }
    }

    /// Fails only if the search's budget has run out.
    pub fn spend(&mut self, steps: usize) -> Result<(), StopReason> {
        let charged = self.spent / STEPS_PER_WORK;
        self.spent += steps as u64;
        self.meter.spend(self.spent / STEPS_PER_WORK - charged)
    }

    pub fn spent(&self) -> u64 {
        self.spent
    }

    pub fn is_half_used(&self) -> bool {
        self.spent >= self.limit / 2
    }

    /// Whether the work should end with what it has.
    pub fn is_used_up(&self) -> bool {
        self.spent >= self.limit
    }
}
