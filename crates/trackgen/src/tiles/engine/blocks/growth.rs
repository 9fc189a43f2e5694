//! Grows a track, for the mixes that blocks of 2x2 cannot reach: very sparse ones, and those with few kinds of piece.
//!
//! It is hill climbing in a large neighbourhood. Each move refills a window of 4x4 cells with allowed pieces, so that
//! every way through it survives. A track that meets its goal therefore goes on meeting it.

use crate::tiles::engine::blocks::counts::Approximation;
use crate::tiles::engine::blocks::window::{Filler, SIDE, Window, covers, random_window, stands_alone};
use crate::tiles::engine::metering::visit_all;
use crate::tiles::engine::plan::Plan;
use crate::tiles::model::tile::{Piece, Tile};
use crate::tiles::model::track::Track;
use search_support::StopReason;
use search_support::meter::Meter;

/// Growth has stalled after this many moves without a gain, and as many more as there are free cells.
const STALL: u32 = 20_000;

/// Growth starts from nothing or, if the template has track or exits that must be joined, from `current`.
pub(super) fn grow(plan: &Plan, current: &Track, meter: &mut Meter) -> Result<Option<Approximation>, StopReason> {
    let size = plan.size();
    if (size.width().min(size.height()) as usize) < SIDE {
        return Ok(None);
    }
    let mut growth = Growth::new(plan, current, meter)?;
    let mut idle = 0;
    while idle < STALL + plan.cells && !growth.is_done() {
        meter.spend(1)?;
        idle = if growth.try_move(meter)? { 0 } else { idle + 1 };
    }
    let meets_goal = growth.is_allowed() && plan.strays(&growth.track, meter)?.is_empty();
    Ok(meets_goal.then_some(Approximation { error: growth.errors.worst(), track: growth.track }))
}

struct Growth<'a> {
    plan: &'a Plan<'a>,
    track: Track,
    errors: Errors,
    /// How many cells have track.
    laid: usize,
    /// Whether the template has track or exits.
    is_anchored: bool,
    filler: Filler<'a>,
}

impl<'a> Growth<'a> {
    fn new(plan: &'a Plan<'a>, current: &Track, meter: &mut Meter) -> Result<Self, StopReason> {
        let is_anchored = plan.template.exits().len() > 0 || plan.template.has_track();
        let track = if is_anchored { current.clone() } else { plan.template.with_unknowns_blank() };
        let mut errors = Errors {
            by_piece: Piece::ALL.map(|piece| -i64::from(plan.target.count(piece))),
            is_forbidden: Piece::ALL.map(|piece| !plan.allows(piece)),
        };
        visit_all(plan.free_slots(), meter, |slot| errors.by_piece[track.tile_at(slot).piece() as usize] += 1)?;
        let mut laid = 0;
        visit_all(plan.size().slots(), meter, |slot| laid += usize::from(track.tile_at(slot) != Tile::BLANK))?;
        Ok(Self { plan, track, errors, laid, is_anchored, filler: Filler::new(plan) })
    }

    /// Whether there is track, and all of it is of allowed pieces.
    fn is_allowed(&self) -> bool {
        self.laid > 0 && self.errors.cost().forbidden == 0
    }

    fn is_done(&self) -> bool {
        self.is_allowed() && self.errors.worst() <= self.plan.tolerance().div_ceil(3)
    }

    /// Tries to refill one window, and tells whether that lowered the cost.
    fn try_move(&mut self, meter: &mut Meter) -> Result<bool, StopReason> {
        let slots = random_window(self.plan.size(), &mut self.filler.rng);
        let old = slots.map(|slot| self.track.tile_at(slot));
        // Track that is laid in an empty window would be joined to nothing.
        if self.laid > 0 && count_laid(&old) == 0 {
            return Ok(false);
        }
        let scarce_first = self.errors.by_piece.map(|error| if error < 0 { 4 } else { 1 });
        let refilled = self.filler.refill(&slots, &old, scarce_first);
        meter.spend(u64::from(self.filler.tries))?;
        let Some(new) = refilled else { return Ok(false) };

        let errors = self.errors.after(&old, &new);
        let (before, after) = (self.errors.cost(), errors.cost());
        // The first loop is laid whatever it costs.
        if (self.laid > 0 && after > before) || !self.keeps_goal(&old, &new) {
            return Ok(false);
        }
        self.errors = errors;
        self.laid = self.laid + count_laid(&new) - count_laid(&old);
        for (slot, tile) in slots.into_iter().zip(new) {
            self.track.swap_tile(slot, tile);
        }
        Ok(after < before)
    }

    fn keeps_goal(&self, old: &Window<Tile>, new: &Window<Tile>) -> bool {
        let holds_all_track = !self.is_anchored && self.laid == count_laid(old);
        if holds_all_track { stands_alone(self.plan.goal, new) } else { covers(self.plan.goal, new, old) }
    }
}

fn count_laid(tiles: &Window<Tile>) -> usize {
    tiles.iter().filter(|&&tile| tile != Tile::BLANK).count()
}

/// How far the counts of pieces are from the target.
#[derive(Clone, Copy)]
struct Errors {
    /// Each count less its target.
    by_piece: [i64; Piece::ALL.len()],
    is_forbidden: [bool; Piece::ALL.len()],
}

/// What growth lowers. The first field decides, and the second breaks ties.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    /// The pieces in use that the plan does not allow.
    forbidden: i64,
    squared_errors: i64,
}

impl Errors {
    fn worst(&self) -> u32 {
        self.by_piece.iter().fold(0, |worst, error| error.unsigned_abs().max(worst)) as u32
    }

    fn cost(&self) -> Cost {
        let forbidden =
            self.by_piece.iter().zip(self.is_forbidden).map(|(error, is_forbidden)| error * i64::from(is_forbidden));
        Cost { forbidden: forbidden.sum(), squared_errors: self.by_piece.iter().map(|error| error * error).sum() }
    }

    /// The errors if `new` took the place of `old`.
    fn after(mut self, old: &Window<Tile>, new: &Window<Tile>) -> Self {
        for (old, new) in old.iter().zip(new) {
            self.by_piece[old.piece() as usize] -= 1;
            self.by_piece[new.piece() as usize] += 1;
        }
        self
    }
}
