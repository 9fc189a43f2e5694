//! The fast method. Every move refills a block of 2x2 cells between the same outer edges, so no loose end ever arises.
//!
//! 1. *Melt* the scaffold: moves follow the counts of pieces alone.
//! 2. *Join*: find the stray parts, and splice each into a neighbour.
//! 3. *Polish*: mend the counts by moves that keep the track together.
//!
//! An attempt that stalls is followed by a slower one, and a mix that they miss is also grown from a small loop. Only
//! the analysis of the whole track declares success.

mod block;
mod growth;
mod loom;
mod survey;
mod tally;

use super::{Plan, Snapshot, Watch, model, scaffold};
use crate::tiles::grid::place;
use crate::tiles::{Cell, Mix, Piece, PieceSet, Track};
use block::Block;
use loom::Loom;
use search_support::meter::Meter;
use search_support::{Outcome, StopReason};
use tally::Energy;

/// The 10,000 fillings of a block, and two lists of their weights.
const TABLE_BYTES: usize = 320_000;
/// The most cells to fill for which the constraint model takes turns.
const SMALL: u32 = 400;
/// The attempts after which blanks may stand in for a mix, and growth has its turn.
const STRICT_ATTEMPTS: u32 = 2;
/// Blocks are tried in runs along a row, which the cache likes.
const RUN: u32 = 8;
/// The pull on the counts rises from the first of these to the second.
const PULL: (Energy, Energy) = (1.0, 8.0);
/// Sweeps in which the pull rises all the way, in the first attempt.
const FIRST_PACE: u32 = 24;
/// The work after which a mix that has not been met is given up for the nearest track: so much for each cell, within
/// the bounds that follow.
const PATIENCE: (u64, u64, u64) = (60_000, 200_000, 300_000_000);

pub(super) fn search(plan: &Plan, meter: &mut Meter, watch: Watch) -> Outcome<Track, Option<Track>> {
    if let Err(reason) = meter.check_memory(TABLE_BYTES) {
        return Outcome::Stopped { reason, partial: None };
    }
    let loom = match scaffold::build(plan, || meter.spend(1)) {
        Ok(Ok(scaffold)) => Loom::new(plan, scaffold),
        Ok(Err(_)) => return Outcome::Impossible,
        Err(reason) => return Outcome::Stopped { reason, partial: None },
    };
    let mut weaver = Weaver { loom, meter, watch, pace: FIRST_PACE, is_lenient: false, nearest: None };
    match weaver.run() {
        Ok(track) => track.map_or(Outcome::Impossible, Outcome::Found),
        Err(reason) => {
            Outcome::Stopped { reason, partial: Some(weaver.nearest.map_or(weaver.loom.track, |(_, track)| track)) }
        }
    }
}

struct Weaver<'a, 'w> {
    loom: Loom<'a>,
    meter: &'a mut Meter,
    watch: Watch<'w>,
    /// The most sweeps in a stage of this attempt.
    pace: u32,
    /// Whether a few blanks may stand in although the mix has none, as the parity of a grid can demand.
    is_lenient: bool,
    /// The track that meets all of the request but its mix with the least error, and that error.
    nearest: Option<(u32, Track)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Melt,
    Polish,
}

impl Weaver<'_, '_> {
    fn run(&mut self) -> Result<Option<Track>, StopReason> {
        let plan = self.loom.plan;
        if plan.cells == 0 {
            return Ok(plan.strays(plan.template, self.meter)?.is_empty().then(|| plan.template.clone()));
        }
        if plan.size().width().min(plan.size().height()) == 1 {
            return model::solve(plan, self.meter);
        }
        let patience = (PATIENCE.0 * u64::from(plan.cells)).clamp(PATIENCE.1, PATIENCE.2);
        self.loom.list_intruders(self.meter)?;
        for attempt in 0u32.. {
            let start = self.meter.work();
            self.is_lenient = attempt >= STRICT_ATTEMPTS && !plan.is_exact();
            if self.attempt()? {
                break;
            }
            if attempt == STRICT_ATTEMPTS && self.is_lenient {
                self.grow()?;
            }
            let has_waited = |error| {
                let near = error <= plan.tolerance() && (self.is_lenient || plan.wants(Piece::Blank));
                near || self.meter.work() > patience
            };
            if self.nearest.as_ref().is_some_and(|&(error, _)| has_waited(error)) {
                return Ok(self.nearest.take().map(|(_, track)| track));
            }
            if plan.cells <= SMALL && attempt >= 3 && self.nearest.is_none() {
                match model::solve_within(plan, self.meter.work() - start, self.meter)? {
                    Outcome::Stopped { .. } => {}
                    settled => return Ok(settled.found()),
                }
            }
            self.pace = self.pace.saturating_add(self.pace / 2);
        }
        Ok(Some(self.loom.track.clone()))
    }

    /// Grows a track, unless one is near enough already, and keeps the nearer.
    fn grow(&mut self) -> Result<(), StopReason> {
        let (plan, least) = (self.loom.plan, self.nearest.as_ref().map_or(u32::MAX, |&(error, _)| error));
        if least > plan.tolerance()
            && let Some(grown) = growth::grow(plan, &self.loom.track, self.meter)?.filter(|&(error, _)| error < least)
        {
            self.nearest = Some(grown);
        }
        Ok(())
    }

    /// Tells whether the track now meets the request.
    fn attempt(&mut self) -> Result<bool, StopReason> {
        let plan = self.loom.plan;
        // Sparse track falls into islands, so it is joined while dense and thinned afterwards.
        let blanks = plan.target.count(Piece::Blank);
        let dense = plan.target.with_count(Piece::Blank, blanks.min((plan.cells - blanks) / 3));
        self.loom.aim_at(if dense.total() == 0 { PieceSet::default() } else { Mix::new(dense).scaled_to(plan.cells) });
        for sweep in 0..self.pace {
            self.sweep(Stage::Melt, sweep)?;
            if sweep >= 8 && self.is_within(plan.cells / 200 + 2) {
                break;
            }
        }
        if !self.join()? {
            return Ok(false);
        }
        self.loom.aim_at(plan.target);
        let mut sweep = 0;
        while !self.fits() && sweep < self.pace.saturating_mul(2) {
            while !self.fits() && sweep < self.pace.saturating_mul(2) {
                self.sweep(Stage::Polish, sweep / 2)?;
                sweep += 1;
            }
            if !self.join()? {
                return Ok(false);
            }
        }
        let (tally, error) = (&self.loom.tally, self.loom.tally.worst_error());
        let allowed = !plan.is_exact() && tally.all_intruders() == tally.intruders(Piece::Blank);
        if allowed && !self.fits() && self.nearest.as_ref().is_none_or(|&(least, _)| error < least) {
            self.nearest = Some((error, self.loom.track.clone()));
        }
        Ok(self.fits())
    }

    fn is_within(&self, error: u32) -> bool {
        self.loom.tally.worst_error() <= error && self.loom.tally.all_intruders() == 0
    }

    fn fits(&self) -> bool {
        let tally = &self.loom.tally;
        let excused = if self.is_lenient { tally.intruders(Piece::Blank) } else { 0 };
        tally.worst_error() <= self.loom.plan.tolerance().div_ceil(3) && tally.all_intruders() == excused
    }

    /// Tries about two moves for each block. Polishing ends as soon as the counts fit.
    fn sweep(&mut self, stage: Stage, number: u32) -> Result<(), StopReason> {
        let size = self.loom.plan.size();
        let pull = PULL.0 * libm::powf(PULL.1 / PULL.0, (number + 1) as f32 / self.pace as f32);
        for run in 0..size.area().div_ceil(RUN / 2) {
            if run % 64 == 0 {
                // Only a stiff energy holds the counts exactly, and only a slack one lets them get there.
                let stiffest = [0.25, 1.0, 4.0][self.loom.rng.index(3)];
                self.loom.tally.tighten(pull, stiffest);
            }
            let mut below = |side: u32| 1 + self.loom.rng.below(u64::from(side) - 1) as u32;
            let (mut x, y) = (below(size.width()), below(size.height()));
            for _ in 0..RUN {
                self.try_move(stage, Block::at(size.slot(Cell { x, y }), size))?;
                x = if x + 1 < size.width() { x + 1 } else { 1 };
            }
            for _ in 0..RUN {
                let Some(block) = self.loom.block_near_intruder() else { break };
                self.try_move(stage, block)?;
            }
            if stage == Stage::Polish && self.fits() {
                break;
            }
        }
        self.show();
        Ok(())
    }

    #[inline]
    fn try_move(&mut self, stage: Stage, block: Block) -> Result<(), StopReason> {
        match stage {
            Stage::Melt => self.loom.stir(block),
            Stage::Polish if self.fits() => {}
            Stage::Polish => self.loom.polish(block, self.meter)?,
        }
        self.meter.spend(1)
    }

    /// Splices strays in rounds, and tells whether it got rid of them.
    fn join(&mut self) -> Result<bool, StopReason> {
        let (mut fewest, mut stalls) = (usize::MAX, 0);
        while stalls < self.pace {
            let strays = self.loom.plan.strays(&self.loom.track, self.meter)?;
            if strays.is_empty() {
                return Ok(self.loom.track.has_track());
            }
            stalls = if strays.len() < fewest { 0 } else { stalls + 1 };
            let is_slow = strays.len() > fewest / 2;
            fewest = fewest.min(strays.len());
            for part in strays.parts() {
                self.loom.tally.tighten(PULL.1 / 2.0, 1.0);
                if !self.loom.splice(part, self.meter)? && is_slow {
                    self.loom.tally.tighten(PULL.0, 0.1);
                    for _ in 0..8 {
                        let slot = place(part[self.loom.rng.index(part.len())]).0;
                        let block = self.loom.block_around(slot);
                        self.loom.stir(block);
                    }
                }
            }
            if stalls % 4 == 3 {
                self.loom.clear_islands(self.meter)?;
            }
            self.show();
        }
        Ok(false)
    }

    fn show(&mut self) {
        let (track, surplus_pieces) = (&self.loom.track, self.loom.tally.surplus());
        (self.watch)(Snapshot { track, loose_ends: 0, surplus_pieces, work: self.meter.work() });
    }
}
