//! Hill climbing and annealing, from a random track.
//!
//! Single moves lower the draft's cost until no loose end is left. Connectivity cannot be priced move by move, so it
//! is judged in rounds: each breaks the track at some stray parts and lets it settle, and is undone if that leaves
//! more strays. A search that stalls starts again, with more patience.

mod draft;
mod moves;

use super::metering::spend_gradually;
use super::{Plan, Snapshot, Watch};
use crate::tiles::Track;
use crate::tiles::grid::place;
use draft::Draft;
use moves::Mover;
use search_support::meter::Meter;
use search_support::{Outcome, StopReason};

/// Annealing cools from the first temperature to the second, and stays there.
const COOLING: (f64, f64) = (8.0, 3.0);
/// In the first attempt, the sweeps of cooling, and the sweeps without a gain that count as a stall.
const FIRST_PATIENCE: u64 = 50;
/// The attempts after which a mix is given more tolerance each time.
const STRICT_ATTEMPTS: u32 = 8;

pub(super) fn climb(plan: &Plan, meter: &mut Meter, watch: Watch) -> Outcome<Track, Option<Track>> {
    search(plan, None, meter, watch)
}

pub(super) fn anneal(plan: &Plan, meter: &mut Meter, watch: Watch) -> Outcome<Track, Option<Track>> {
    search(plan, Some(COOLING), meter, watch)
}

fn search(plan: &Plan, cooling: Option<(f64, f64)>, meter: &mut Meter, watch: Watch) -> Outcome<Track, Option<Track>> {
    let (mut mover, mut tolerance, mut patience) = (Mover::new(plan), plan.tolerance(), FIRST_PATIENCE);
    let (mut attempts, mut abandoned) = (0, None);
    loop {
        let draft = match Draft::random(plan, tolerance.div_ceil(2), &mut mover.rng, meter) {
            Ok(draft) => draft,
            Err(reason) => return Outcome::Stopped { reason, partial: abandoned },
        };
        let mut attempt = Attempt { plan, draft, mover: &mut mover, patience, meter, watch };
        match attempt.run(cooling, tolerance) {
            Ok(true) => return Outcome::Found(attempt.draft.track().clone()),
            Err(reason) => return Outcome::Stopped { reason, partial: Some(attempt.draft.track().clone()) },
            Ok(false) => (attempts, patience) = (attempts + 1, patience + FIRST_PATIENCE / 2),
        }
        abandoned = Some(attempt.draft.track().clone());
        if attempts >= STRICT_ATTEMPTS {
            tolerance = tolerance.saturating_add(tolerance.div_ceil(2));
            mover.allow_blanks();
        }
    }
}

struct Attempt<'a, 'b, 'w> {
    plan: &'a Plan<'a>,
    draft: Draft<'a>,
    mover: &'b mut Mover,
    patience: u64,
    meter: &'b mut Meter,
    watch: Watch<'w>,
}

impl Attempt<'_, '_, '_> {
    /// Tells whether the draft now meets the request.
    fn run(&mut self, cooling: Option<(f64, f64)>, tolerance: u32) -> Result<bool, StopReason> {
        let sweep = u64::from(self.plan.cells) + 1;
        spend_gradually(sweep, self.meter)?;
        if let Some((hot, cold)) = cooling {
            for stage in 1..=self.patience {
                self.mover.temperature = hot * libm::pow(cold / hot, stage as f64 / self.patience as f64);
                for _ in 0..sweep {
                    self.meter.spend(1)?;
                    if let Some(slot) = self.mover.any_slot() {
                        self.mover.try_at(&mut self.draft, slot);
                    }
                }
                self.show();
            }
        }
        // Counts drift to the edge of the tolerance and there bar moves, so the last loose ends need room kept for them.
        for reserve in [tolerance / 2, tolerance / 4, tolerance / 8] {
            self.draft.set_tolerance(tolerance - reserve);
            self.settle(sweep)?;
        }
        self.draft.set_tolerance(tolerance);
        Ok(self.settle(self.patience * sweep)? && self.connect()?)
    }

    /// Moves at loose ends until the draft is settled, or `stall` moves in a row bring no new least cost.
    fn settle(&mut self, stall: u64) -> Result<bool, StopReason> {
        let (mut least, mut idle, mut moves) = (self.draft.cost(), 0, 0);
        while !self.draft.is_settled() && idle < stall {
            self.meter.spend(1)?;
            if let Some(slot) = self.mover.culprit(&mut self.draft) {
                self.mover.try_at(&mut self.draft, slot);
            }
            idle = if self.draft.cost() < least { 0 } else { idle + 1 };
            least = least.min(self.draft.cost());
            moves += 1;
            if moves % (u64::from(self.plan.cells) + 1) == 0 {
                self.show();
            }
        }
        Ok(self.draft.is_settled())
    }

    fn connect(&mut self) -> Result<bool, StopReason> {
        let mut strays = self.plan.strays(self.draft.track(), self.meter)?;
        let (mut idle, mut batch) = (0, strays.len());
        while !strays.is_empty() && idle < 10 * self.patience {
            self.show();
            let (before, temperature) = (self.draft.clone(), self.mover.temperature);
            batch = batch.clamp(1, strays.len().div_ceil(2));
            self.mover.temperature = f64::INFINITY;
            for _ in 0..batch {
                let part = strays.part(self.mover.rng.index(strays.len()));
                let slot = place(part[self.mover.rng.index(part.len())]).0;
                let beside = self.plan.size().step(slot, place(part[self.mover.rng.index(part.len())]).1);
                for slot in [slot, beside].into_iter().filter(|&slot| self.plan.is_free(slot)) {
                    self.mover.try_at(&mut self.draft, slot);
                }
            }
            self.mover.temperature = temperature;
            let settled = self.settle(10 * self.patience * batch as u64)? && self.draft.track().has_track();
            spend_gradually(u64::from(self.plan.cells / 16) + 1, self.meter)?;
            let after = settled.then(|| self.plan.strays(self.draft.track(), self.meter)).transpose()?;
            idle += 1;
            match after.filter(|after| after.len() <= strays.len()) {
                Some(after) => {
                    if after.len() < strays.len() {
                        (idle, batch) = (0, batch * 2);
                    }
                    strays = after;
                }
                None => (self.draft, batch) = (before, batch / 2),
            }
        }
        self.show();
        Ok(strays.is_empty() && self.draft.track().has_track())
    }

    fn show(&mut self) {
        let (track, loose_ends, surplus_pieces) = (self.draft.track(), self.draft.loose_ends(), self.draft.surplus());
        (self.watch)(Snapshot { track, loose_ends, surplus_pieces, work: self.meter.work() });
    }
}
