//! The default method: Markov chain Monte Carlo over tracks with no loose end.
//!
//! Every move refills a block of 2x2 cells between the same outer edges, so no loose end ever arises, and Metropolis's
//! rule accepts it by the error in the counts of pieces. An attempt has three stages:
//!
//! 1. *Randomise* the track, at first the fullest one, with no regard for connectivity.
//! 2. *Join*: find the strays, and splice each into a neighbour.
//! 3. *Rebalance*: mend the counts by moves that keep the track together.
//!
//! An attempt that stalls is followed by a longer one, and a mix that they miss is also grown from a small loop. Only
//! the analysis of the whole track declares success.

use crate::network::Port;
use crate::tiles::engine::blocks::block::Block;
use crate::tiles::engine::blocks::counts::{Approximation, Energy};
use crate::tiles::engine::blocks::growth;
use crate::tiles::engine::blocks::state::State;
use crate::tiles::engine::constraints::search::{solve, solve_within};
use crate::tiles::engine::fullest::FullestTrack;
use crate::tiles::engine::plan::Plan;
use crate::tiles::engine::snapshot::{Snapshot, Watch};
use crate::tiles::model::grid::{Cell, Slot};
use crate::tiles::model::supply::{Mix, PieceSet};
use crate::tiles::model::tile::Piece;
use crate::tiles::model::track::Track;
use search_support::meter::Meter;
use search_support::{Outcome, StopReason};

/// The 10,000 fillings of a block, and two lists of their weights.
const TABLE_BYTES: usize = 320_000;
/// The most free cells for which the constraint model takes turns.
const MAX_CELLS_FOR_MODEL: u32 = 400;
/// The attempts after which blanks may stand in for a mix, and growth has its turn.
const STRICT_ATTEMPTS: u32 = 2;
/// Blocks are tried in runs along a row, which the cache likes.
const RUN: u32 = 8;
/// In the course of a stage, the weight of the counts rises from this to the next, which is how the search cools.
const FIRST_WEIGHT: Energy = 1.0;
const LAST_WEIGHT: Energy = 8.0;
/// The [`Search::sweeps`] of the first attempt. Each later one has half as many again.
const FIRST_SWEEPS: u32 = 24;
/// An attempt this long is only reached through many that ended at once, and could never be finished.
const MAX_SWEEPS: u32 = 1 << 30;
/// The work after which a mix that has not been met is given up for the nearest track: so much for each cell, within
/// the two bounds that follow.
const MIX_WORK_PER_CELL: u64 = 60_000;
const MIN_MIX_WORK: u64 = 200_000;
const MAX_MIX_WORK: u64 = 300_000_000;

pub(in crate::tiles::engine) fn generate(
    plan: &Plan,
    meter: &mut Meter,
    watch: Watch,
) -> Outcome<Track, Option<Track>> {
    let fullest = meter.check_memory(TABLE_BYTES).and_then(|()| FullestTrack::new(plan, || meter.spend(1)));
    let state = match fullest {
        Ok(Ok(fullest)) => State::new(plan, fullest),
        Ok(Err(_)) => return Outcome::Impossible,
        Err(reason) => return Outcome::Stopped { reason, partial: None },
    };
    let mut search = Search { state, meter, watch, sweeps: FIRST_SWEEPS, is_lenient: false, nearest: None };
    match search.run() {
        Ok(track) => track.map_or(Outcome::Impossible, Outcome::Found),
        Err(reason) => {
            let best = search.nearest.map_or(search.state.track, |nearest| nearest.track);
            Outcome::Stopped { reason, partial: Some(best) }
        }
    }
}

struct Search<'a, 'w> {
    state: State<'a>,
    meter: &'a mut Meter,
    watch: Watch<'w>,
    /// The sweeps in which a stage of this attempt cools, and the rounds of joining that may pass without a gain.
    sweeps: u32,
    /// Whether a few blanks may stand in although the mix has none, as the parity of a grid can demand.
    is_lenient: bool,
    /// The best so far.
    nearest: Option<Approximation>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Randomise,
    Rebalance,
}

impl Search<'_, '_> {
    /// A track, or `None` if there is none.
    fn run(&mut self) -> Result<Option<Track>, StopReason> {
        let plan = self.state.plan;
        if plan.cells == 0 {
            return Ok(plan.strays(plan.template, self.meter)?.is_empty().then(|| plan.template.clone()));
        }
        // No block fits in a single row or column.
        if plan.size().width().min(plan.size().height()) == 1 {
            return solve(plan, self.meter);
        }
        self.state.list_unwanted(self.meter)?;
        let mut failures = 0u32;
        loop {
            let start = self.meter.work();
            self.is_lenient = failures >= STRICT_ATTEMPTS && !plan.is_exact();
            if self.attempt()? {
                return Ok(Some(self.state.track.clone()));
            }
            if failures == STRICT_ATTEMPTS && self.is_lenient {
                self.grow()?;
            }
            if self.settles_for_nearest() {
                return Ok(self.nearest.take().map(|nearest| nearest.track));
            }
            if plan.cells <= MAX_CELLS_FOR_MODEL && failures > STRICT_ATTEMPTS && self.nearest.is_none() {
                // The model gets as much work as the attempt had or, when attempts lead nowhere, all that is left.
                let steps = if self.sweeps < MAX_SWEEPS { self.meter.work() - start } else { u64::MAX };
                match solve_within(plan, steps, self.meter)? {
                    Outcome::Stopped { .. } => {}
                    settled => return Ok(settled.found()),
                }
            }
            failures = failures.saturating_add(1);
            self.sweeps = (self.sweeps + self.sweeps / 2).min(MAX_SWEEPS);
        }
    }

    /// Whether the nearest track is near enough, or a better one has been sought for long enough.
    fn settles_for_nearest(&self) -> bool {
        let Some(nearest) = &self.nearest else { return false };
        let plan = self.state.plan;
        let is_near = nearest.error <= plan.tolerance() && (self.is_lenient || plan.wants(Piece::Blank));
        let enough_work = (MIX_WORK_PER_CELL * u64::from(plan.cells)).clamp(MIN_MIX_WORK, MAX_MIX_WORK);
        is_near || self.meter.work() > enough_work
    }

    fn least_error(&self) -> u32 {
        self.nearest.as_ref().map_or(u32::MAX, |nearest| nearest.error)
    }

    /// Grows a track, unless one is near enough already, and keeps the nearer.
    fn grow(&mut self) -> Result<(), StopReason> {
        if self.least_error() > self.state.plan.tolerance()
            && let Some(grown) = growth::grow(self.state.plan, &self.state.track, self.meter)?
            && grown.error < self.least_error()
        {
            self.nearest = Some(grown);
        }
        Ok(())
    }

    /// Tells whether the track now meets the request.
    fn attempt(&mut self) -> Result<bool, StopReason> {
        self.randomise()?;
        if !(self.join()? && self.rebalance()?) {
            return Ok(false);
        }
        if self.fits() {
            return Ok(true);
        }
        let counts = &self.state.counts;
        let error = counts.worst_error();
        let is_allowed = !self.state.plan.is_exact() && counts.all_unwanted() == counts.unwanted(Piece::Blank);
        if is_allowed && error < self.least_error() {
            self.nearest = Some(Approximation { track: self.state.track.clone(), error });
        }
        Ok(false)
    }

    fn randomise(&mut self) -> Result<(), StopReason> {
        let plan = self.state.plan;
        self.state.aim_at(dense_target(plan));
        for sweep in 0..self.sweeps {
            self.sweep(Stage::Randomise, sweep)?;
            // The first sweeps are needed to forget the starting track, even if its counts are right.
            let counts = &self.state.counts;
            if sweep >= 8 && counts.worst_error() <= plan.cells / 200 + 2 && counts.all_unwanted() == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Cools at half the speed of randomising. Tells whether the track still meets its goal; the counts may not fit.
    fn rebalance(&mut self) -> Result<bool, StopReason> {
        self.state.aim_at(self.state.plan.target);
        let (mut sweep, most) = (0, 2 * self.sweeps);
        while !self.fits() && sweep < most {
            while !self.fits() && sweep < most {
                self.sweep(Stage::Rebalance, sweep / 2)?;
                sweep += 1;
            }
            // A move is judged by a bounded search, which can be wrong. Joining may then upset the counts again.
            if !self.join()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether the counts are as near as this method aims for: a third of the plan's tolerance.
    fn fits(&self) -> bool {
        let counts = &self.state.counts;
        let excused = if self.is_lenient { counts.unwanted(Piece::Blank) } else { 0 };
        counts.worst_error() <= self.state.plan.tolerance().div_ceil(3) && counts.all_unwanted() == excused
    }

    /// Tries about two moves for each block. Rebalancing ends as soon as the counts fit.
    fn sweep(&mut self, stage: Stage, number: u32) -> Result<(), StopReason> {
        let size = self.state.plan.size();
        let progress = (number + 1) as f32 / self.sweeps as f32;
        let weight = FIRST_WEIGHT * libm::powf(LAST_WEIGHT / FIRST_WEIGHT, progress);
        for run in 0..size.area().div_ceil(RUN / 2) {
            if run % 64 == 0 {
                // Only a stiff energy holds the counts exactly, and only a slack one lets them get there.
                let stiffest = [0.25, 1.0, 4.0][self.state.rng.index(3)];
                self.state.counts.set_weight(weight, stiffest);
            }
            let mut below = |side: u32| 1 + self.state.rng.below(u64::from(side) - 1) as u32;
            let (mut x, y) = (below(size.width()), below(size.height()));
            for _ in 0..RUN {
                self.try_move(stage, Block::at(size.slot(Cell { x, y }), size))?;
                x = if x + 1 < size.width() { x + 1 } else { 1 };
            }
            for _ in 0..RUN {
                let Some(block) = self.state.block_near_unwanted() else { break };
                self.try_move(stage, block)?;
            }
            if stage == Stage::Rebalance && self.fits() {
                break;
            }
        }
        self.show();
        Ok(())
    }

    #[inline]
    fn try_move(&mut self, stage: Stage, block: Block) -> Result<(), StopReason> {
        match stage {
            Stage::Randomise => self.state.refill_freely(block),
            Stage::Rebalance if self.fits() => {}
            Stage::Rebalance => self.state.refill_connected(block, self.meter)?,
        }
        self.meter.spend(1)
    }

    /// Splices strays in rounds, and tells whether it got rid of them.
    fn join(&mut self) -> Result<bool, StopReason> {
        let (mut fewest, mut stalls) = (usize::MAX, 0);
        while stalls < self.sweeps {
            let strays = self.state.plan.strays(&self.state.track, self.meter)?;
            if strays.is_empty() {
                return Ok(self.state.track.has_track());
            }
            stalls = if strays.len() < fewest { 0 } else { stalls + 1 };
            let is_slow = strays.len() > fewest / 2;
            fewest = fewest.min(strays.len());
            for part in strays.parts() {
                self.state.counts.set_weight(LAST_WEIGHT / 2.0, 1.0);
                if !self.state.splice(part, self.meter)? && is_slow {
                    self.perturb(part);
                }
            }
            if stalls % 4 == 3 {
                self.state.clear_islands(self.meter)?;
            }
            self.show();
        }
        Ok(false)
    }

    /// Reshapes a stray that could not be spliced, with little regard for the counts, so that the next round may.
    fn perturb(&mut self, part: &[Port]) {
        self.state.counts.set_weight(FIRST_WEIGHT, 0.1);
        for _ in 0..8 {
            let slot = Slot::of(part[self.state.rng.index(part.len())]);
            let block = self.state.block_around(slot);
            self.state.refill_freely(block);
        }
    }

    fn show(&mut self) {
        let (track, surplus_pieces) = (&self.state.track, self.state.counts.surplus());
        (self.watch)(Snapshot { track, loose_ends: 0, surplus_pieces, work: self.meter.work() });
    }
}

/// The target with at most a quarter of blanks. Sparse track falls into islands, so it is joined while dense and
/// thinned afterwards.
fn dense_target(plan: &Plan) -> PieceSet {
    let blanks = plan.target.count(Piece::Blank);
    let weights = plan.target.with_count(Piece::Blank, blanks.min((plan.cells - blanks) / 3));
    Mix::new(weights).scaled_to(plan.cells)
}
