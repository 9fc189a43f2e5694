//! Hill climbing and annealing, from a random track.
//!
//! Single moves lower the draft's cost until no loose end is left. They are aimed at cells in conflict, as in the
//! min-conflicts heuristic (Minton and others, 1992), and annealing first cools the whole grid (Kirkpatrick, Gelatt and
//! Vecchi, 1983). Connectivity cannot be priced move by move, so it is judged in rounds of iterated local search: each
//! perturbs the track at some strays and lets it settle, and is undone if that leaves more strays. An attempt that
//! stalls is followed by a longer one.

use crate::network::Partition;
use crate::tiles::engine::local::draft::Draft;
use crate::tiles::engine::local::moves::Mover;
use crate::tiles::engine::metering::spend_gradually;
use crate::tiles::engine::plan::Plan;
use crate::tiles::engine::snapshot::{Snapshot, Watch};
use crate::tiles::model::grid::{Slot, locate};
use crate::tiles::model::track::Track;
use search_support::meter::Meter;
use search_support::{Outcome, StopReason};

/// Annealing cools from this temperature to the next, and stays there.
const HOT: f64 = 8.0;
const COLD: f64 = 3.0;
/// The [`Attempt::sweeps`] of the first attempt. Each later one has half as many more.
const FIRST_SWEEPS: u64 = 50;
/// The attempts after which a mix is given more tolerance each time.
const STRICT_ATTEMPTS: u32 = 8;

#[derive(Clone, Copy, PartialEq)]
enum Schedule {
    Climb,
    Anneal,
}

pub(in crate::tiles::engine) fn climb(plan: &Plan, meter: &mut Meter, watch: Watch) -> Outcome<Track, Option<Track>> {
    search(plan, Schedule::Climb, meter, watch)
}

pub(in crate::tiles::engine) fn anneal(plan: &Plan, meter: &mut Meter, watch: Watch) -> Outcome<Track, Option<Track>> {
    search(plan, Schedule::Anneal, meter, watch)
}

fn search(plan: &Plan, schedule: Schedule, meter: &mut Meter, watch: Watch) -> Outcome<Track, Option<Track>> {
    let mut mover = Mover::new(plan);
    let (mut tolerance, mut sweeps) = (plan.tolerance(), FIRST_SWEEPS);
    let (mut failures, mut abandoned) = (0, None);
    loop {
        let draft = match Draft::random(plan, tolerance.div_ceil(2), &mut mover.rng, meter) {
            Ok(draft) => draft,
            Err(reason) => return Outcome::Stopped { reason, partial: abandoned },
        };
        let mut attempt = Attempt { plan, draft, mover: &mut mover, sweeps, meter, watch };
        let result = attempt.run(schedule, tolerance);
        let track = attempt.draft.into_track();
        match result {
            Ok(true) => return Outcome::Found(track),
            Ok(false) => abandoned = Some(track),
            Err(reason) => return Outcome::Stopped { reason, partial: Some(track) },
        }
        failures += 1;
        sweeps += FIRST_SWEEPS / 2;
        if failures >= STRICT_ATTEMPTS {
            tolerance = tolerance.saturating_add(tolerance.div_ceil(2));
            mover.allow_blanks();
        }
    }
}

struct Attempt<'a, 'b, 'w> {
    plan: &'a Plan<'a>,
    draft: Draft<'a>,
    mover: &'b mut Mover,
    /// The sweeps of cooling, and the sweeps without a gain that count as a stall.
    sweeps: u64,
    meter: &'b mut Meter,
    watch: Watch<'w>,
}

impl Attempt<'_, '_, '_> {
    /// Tells whether the draft now meets the request.
    fn run(&mut self, schedule: Schedule, tolerance: u32) -> Result<bool, StopReason> {
        let sweep = self.moves_per_sweep();
        // Scattering the tiles counts as a sweep.
        spend_gradually(sweep, self.meter)?;
        if schedule == Schedule::Anneal {
            self.cool()?;
        }
        // Counts drift to the edge of the tolerance and there bar moves, so some is kept back for the last loose ends.
        for reserve in [tolerance / 2, tolerance / 4, tolerance / 8] {
            self.draft.set_tolerance(tolerance - reserve);
            self.settle(sweep)?;
        }
        self.draft.set_tolerance(tolerance);
        Ok(self.settle(self.sweeps * sweep)? && self.connect()?)
    }

    /// A move for each free cell, and never none.
    fn moves_per_sweep(&self) -> u64 {
        u64::from(self.plan.cells) + 1
    }

    /// Sweeps the whole grid while the temperature falls geometrically.
    fn cool(&mut self) -> Result<(), StopReason> {
        for stage in 1..=self.sweeps {
            self.mover.temperature = HOT * libm::pow(COLD / HOT, stage as f64 / self.sweeps as f64);
            for _ in 0..self.moves_per_sweep() {
                self.meter.spend(1)?;
                if let Some(slot) = self.mover.any_slot() {
                    self.mover.try_at(&mut self.draft, slot);
                }
            }
            self.show();
        }
        Ok(())
    }

    /// Moves at loose ends until the draft is settled, or `stall` moves in a row bring no new least cost.
    fn settle(&mut self, stall: u64) -> Result<bool, StopReason> {
        let (mut least, mut idle, mut moves) = (self.draft.cost(), 0, 0u64);
        while !self.draft.is_settled() && idle < stall {
            self.meter.spend(1)?;
            if let Some(slot) = self.mover.conflicted_slot(&mut self.draft) {
                self.mover.try_at(&mut self.draft, slot);
            }
            idle = if self.draft.cost() < least { 0 } else { idle + 1 };
            least = least.min(self.draft.cost());
            moves += 1;
            if moves.is_multiple_of(self.moves_per_sweep()) {
                self.show();
            }
        }
        Ok(self.draft.is_settled())
    }

    /// Works on a settled draft until no stray is left, and tells whether it got there.
    ///
    /// Judging a round takes an analysis of the whole track, so a round perturbs a batch of places. The batch doubles
    /// after a gain, and halves after a loss.
    fn connect(&mut self) -> Result<bool, StopReason> {
        let mut strays = self.plan.strays(self.draft.track(), self.meter)?;
        let (mut idle, mut batch) = (0, strays.len());
        while !strays.is_empty() && idle < 10 * self.sweeps {
            self.show();
            let before = self.draft.clone();
            batch = batch.clamp(1, strays.len().div_ceil(2));
            self.perturb(&strays, batch);
            idle += 1;
            match self.settle_and_analyse(batch)?.filter(|after| after.len() <= strays.len()) {
                Some(after) => {
                    if after.len() < strays.len() {
                        idle = 0;
                        batch *= 2;
                    }
                    strays = after;
                }
                None => {
                    self.draft = before;
                    batch /= 2;
                }
            }
        }
        self.show();
        Ok(strays.is_empty() && self.draft.track().has_track())
    }

    /// Forces a move on a cell of a stray and on one beside it, `batch` times.
    fn perturb(&mut self, strays: &Partition, batch: usize) {
        let plan = self.plan;
        let temperature = std::mem::replace(&mut self.mover.temperature, f64::INFINITY);
        for _ in 0..batch {
            let part = strays.part(self.mover.rng.index(strays.len()));
            let slot = Slot::of(part[self.mover.rng.index(part.len())]);
            let (_, direction) = locate(part[self.mover.rng.index(part.len())]);
            let beside = plan.size().step(slot, direction);
            for slot in [slot, beside].into_iter().filter(|&slot| plan.is_free(slot)) {
                self.mover.try_at(&mut self.draft, slot);
            }
        }
        self.mover.temperature = temperature;
    }

    /// The strays after a perturbation, unless the draft fails to settle or loses all its track.
    fn settle_and_analyse(&mut self, batch: usize) -> Result<Option<Partition>, StopReason> {
        let is_settled = self.settle(10 * self.sweeps * batch as u64)? && self.draft.track().has_track();
        // This is for the copy of the draft that each round keeps.
        spend_gradually(u64::from(self.plan.cells / 16) + 1, self.meter)?;
        if is_settled { self.plan.strays(self.draft.track(), self.meter).map(Some) } else { Ok(None) }
    }

    fn show(&mut self) {
        let (track, loose_ends, surplus_pieces) = (self.draft.track(), self.draft.loose_ends(), self.draft.surplus());
        (self.watch)(Snapshot { track, loose_ends, surplus_pieces, work: self.meter.work() });
    }
}
