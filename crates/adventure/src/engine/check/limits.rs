//! How the checker divides its memory limit.
//!
//! The tables that depend only on the world's size are paid for first, before any is built. Of what is left, three
//! quarters go to the states that are stored. The rest is for side tables: lists of moves, cached zones and lines of
//! play. `tests/limits.rs` measures the whole.

use crate::engine::check::bridge_tree::MAX_TABULATED_ROOMS;
use crate::model::world::Model;
use search_support::meter::Meter;
use search_support::{Budget, StopReason};

/// The result of work that the budget may stop.
pub(super) type Search<T> = Result<T, StopReason>;

/// A list with up to this many moves of two nouns is part of the set-up. A longer one is checked before it is made.
pub(super) const FEW_PAIRS: usize = 4096;

/// A meter whose memory limit is what the set-up leaves.
pub(super) fn meter_after_set_up(model: &Model, budget: &Budget) -> Search<Meter> {
    let left = budget.memory_limit().checked_sub(set_up_bytes(model)).ok_or(StopReason::MemoryLimit)?;
    Ok(Meter::new(&budget.clone().with_memory_limit(left)))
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
