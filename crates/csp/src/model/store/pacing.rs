//! The store's share of the budget: the count of a search's memory, and the looks at the budget in the middle of long
//! work.
//!
//! Work that is stopped ends with a [`Conflict`], the one error that filters pass on. Whoever runs it must therefore
//! ask [`Store::interruption`] before believing the conflict.

use crate::model::store::allowance::Allowance;
use crate::model::store::trail::{Conflict, Store};
use search_support::StopReason;
use search_support::meter::Meter;

/// Elementary steps between two looks at the budget. Shorter work is covered by its filter's stated cost.
const STEPS_PER_LOOK: usize = 1 << 16;
/// Elementary steps in one step of the budget.
const STEPS_PER_WORK: usize = 16;

impl Store {
    /// All that the search holds.
    pub(crate) fn bytes(&self) -> usize {
        self.own_bytes() + self.allowance.held + self.allowance.clause_bytes
    }

    pub(crate) fn set_clause_bytes(&mut self, bytes: usize) {
        self.allowance.clause_bytes = bytes;
    }

    /// Stops unless there is room for `bytes` that are about to be used for a moment.
    pub(crate) fn make_room(&mut self, bytes: usize) -> Result<(), Conflict> {
        self.allowance.meter.check_memory(self.bytes().saturating_add(bytes)).map_err(|reason| self.interrupt(reason))
    }

    /// Stops unless there is room for `bytes` that are about to be kept.
    pub(crate) fn hold(&mut self, bytes: usize) -> Result<(), Conflict> {
        self.make_room(bytes)?;
        self.allowance.held += bytes;
        Ok(())
    }

    /// Gives back `bytes` that were held.
    pub(crate) fn release(&mut self, bytes: usize) {
        self.allowance.held -= bytes;
    }

    /// For a search that outlives its first budget.
    pub(crate) fn set_meter(&mut self, meter: Meter) {
        *self.allowance.meter = meter;
    }

    /// Begins a piece of work, whose steps are counted from 0.
    #[inline]
    pub(crate) fn begin_work(&mut self) {
        self.allowance.steps = 0;
    }

    /// Counts steps of a piece of work that may be long, and now and then looks at the budget.
    #[inline]
    pub(crate) fn pace(&mut self, steps: usize) -> Result<(), Conflict> {
        self.allowance.steps += steps;
        if self.allowance.steps < STEPS_PER_LOOK { Ok(()) } else { self.look_at_budget() }
    }

    #[cold]
    fn look_at_budget(&mut self) -> Result<(), Conflict> {
        let Allowance { meter, steps, .. } = &mut self.allowance;
        let work = (std::mem::take(steps) / STEPS_PER_WORK) as u64;
        meter.spend(work).and_then(|()| meter.poll()).map_err(|reason| self.interrupt(reason))?;
        self.make_room(0)
    }

    pub(crate) fn interrupt(&mut self, reason: StopReason) -> Conflict {
        self.allowance.interruption = Some(reason);
        self.allowance.was_interrupted = true;
        Conflict
    }

    /// Whether a piece of work was ever stopped half done.
    pub(crate) fn was_interrupted(&self) -> bool {
        self.allowance.was_interrupted
    }

    /// Fails if the last [`Conflict`] was no proof, but a stop.
    #[inline]
    pub(crate) fn interruption(&mut self) -> Result<(), StopReason> {
        self.allowance.interruption.take().map_or(Ok(()), Err)
    }
}
