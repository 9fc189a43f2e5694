//! How the checker divides its budget.
//!
//! The tables that depend only on the world's size are paid for first, before any is built. Of the memory that is left,
//! three quarters go to the states or sets that are stored. The rest is for side tables: relaxations, lists of moves,
//! cached zones and lines of play. `tests/limits.rs` measures the whole.

use crate::engine::check::bridge_tree::MAX_TABULATED_ROOMS;
use crate::model::world::Model;
use search_support::{Budget, StopReason};

/// The result of work that the budget may stop.
pub(super) type Search<T> = Result<T, StopReason>;

/// A list with up to this many moves of two nouns is part of the set-up. A longer one is checked before it is made.
pub(super) const FEW_PAIRS: usize = 4096;

/// A meter that can also hold a part of the work to a ration.
pub(super) struct Meter {
    budget: search_support::meter::Meter,
    work: u64,
    /// The work at which the ration of the part in hand is used up.
    ration_end: u64,
}

impl Meter {
    /// Its memory limit is what the set-up leaves.
    pub fn after_set_up(model: &Model, budget: &Budget) -> Search<Self> {
        let left = budget.memory_limit().checked_sub(set_up_bytes(model)).ok_or(StopReason::MemoryLimit)?;
        let budget = search_support::meter::Meter::new(&budget.clone().with_memory_limit(left));
        Ok(Self { budget, work: 0, ration_end: u64::MAX })
    }

    #[inline]
    pub fn spend(&mut self, steps: u64) -> Search<()> {
        self.work = self.work.saturating_add(steps);
        self.budget.spend(steps)?;
        if self.work > self.ration_end { Err(StopReason::WorkLimit) } else { Ok(()) }
    }

    pub fn poll(&mut self) -> Search<()> {
        self.budget.poll()?;
        self.spend(0)
    }

    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn memory_limit(&self) -> usize {
        self.budget.memory_limit()
    }

    /// Holds all further work to so many steps.
    pub fn allow_only(&mut self, steps: u64) {
        self.ration_end = self.ration_end.min(self.work.saturating_add(steps));
    }

    /// The result of a task, or `None` if it would take more than so many steps.
    pub fn rationed<T>(&mut self, steps: u64, task: impl FnOnce(&mut Self) -> Search<T>) -> Search<Option<T>> {
        let outer = self.ration_end;
        self.allow_only(steps);
        let result = task(self);
        self.ration_end = outer;
        match result {
            Err(StopReason::WorkLimit) => self.poll().map(|()| None),
            other => other.map(Some),
        }
    }

    /// As [`Self::rationed`], for a task that may also be given up for want of memory.
    pub fn briefly<T>(&mut self, steps: u64, task: impl FnOnce(&mut Self) -> Search<T>) -> Search<Option<T>> {
        match self.rationed(steps, task) {
            Err(StopReason::MemoryLimit) => Ok(None),
            other => other,
        }
    }

    /// Fails if stored sets of states may not take up so much.
    pub fn check_states(&self, bytes: usize) -> Search<()> {
        if bytes > self.memory_limit() / 8 * 5 { Err(StopReason::MemoryLimit) } else { Ok(()) }
    }
}

/// Fails if a relaxation, or the programs of all moves, may not take up so much.
pub(super) fn check_graph(bytes: usize, meter: &Meter) -> Search<()> {
    check_side_table(bytes / 2, meter)
}

/// The most bytes that a side table may take up.
pub(super) fn side_table_limit(meter: &Meter) -> usize {
    meter.memory_limit() / 16
}

pub(super) fn check_side_table(bytes: usize, meter: &Meter) -> Search<()> {
    if bytes > side_table_limit(meter) { Err(StopReason::MemoryLimit) } else { Ok(()) }
}

/// Covers two copies of the world without its text, three analyses with their bridge trees, and the lower bound.
fn set_up_bytes(model: &Model) -> usize {
    const PER_PART: usize = 1024;
    const PER_DETAIL: usize = 384;
    const PER_TERM: usize = 128;
    const PER_PAIR: usize = 32;
    const PER_DISTANCE: usize = 12;
    const PER_TELEPORT_ARC: usize = 96;

    let rooms = model.rooms.len();
    let parts = rooms + model.objects.len() + model.rules.len() + model.endings.len();
    let triggers: usize = model.rules.iter().map(|rule| rule.triggers.len() + rule.except.len()).sum();
    let variables = model.variables.len() - model.objects.len();
    let details = model.exits().count() + triggers + variables + model.commands.len() + model.directions.len();
    // On a small map, distances are tabulated, and a rule that moves the player has an arc from every room.
    let tabulated = if rooms <= MAX_TABULATED_ROOMS { rooms } else { 0 };
    let teleports = model.effects().filter(|effect| effect.destination().is_some()).count().min(rooms);

    parts * PER_PART
        + details * PER_DETAIL
        + model.logic_size() * PER_TERM
        + model.most_pairs().min(FEW_PAIRS) * PER_PAIR
        + tabulated * (rooms * PER_DISTANCE + teleports * PER_TELEPORT_ARC)
}
