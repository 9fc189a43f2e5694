//! One attempt at a layout: start small, spread over the room if there is one, work the junctions in while pieces are
//! plentiful, then use up the rest.
//!
//! Every layout on the way is closed, clear of itself, on the floor and as connected as the goal asks, so the attempt
//! can be stopped at any time. The last stage is simulated annealing at one temperature, by the Metropolis rule.

use super::draft::Draft;
use super::junctions::Running;
use super::link::Linker;
use super::request::Design;
use super::score::{Scored, Scorer};
use crate::layout::model::inventory::Inventory;
use crate::layout::model::piece::Piece;
use search_support::StopReason;

/// A stage is given up after this much work without a gain, and [`STALL_WORK_PER_PIECE`] more for up to 200 pieces.
const STALL_WORK: u64 = 120_000;
const STALL_WORK_PER_PIECE: u64 = 2000;
/// The work that a layout of every piece still gets, to lose some strain.
const POLISH_WORK: u64 = STALL_WORK / 8;
/// How much wider a gap an edit may leave for the joints to take up, once gains have dried up.
const WIDE_GAP: f64 = 4.0;
/// How much worse a layout is usually allowed to get, in pieces.
const TEMPERATURE: f64 = 0.4;
/// The share of the box that is in use when the last junction goes in.
const SHARE_WITH_JUNCTIONS: f64 = 0.6;
/// While filling a room, this much more score counts as a gain, though it uses no more pieces.
const SCORE_GAIN: f64 = 0.5;
/// The most of the box that is spread over a room, and the pieces that are kept back to work in each junction.
const SHARE_TO_SPREAD: f64 = 0.8;
const PIECES_PER_JUNCTION: f64 = 3.0;
/// While spreading, in [remoteness](Scored::remoteness): what a piece costs, how much worse a layout is usually allowed
/// to get, and what counts as a gain.
const SPREAD_PIECE_COST: f64 = 0.1;
const SPREAD_TEMPERATURE: f64 = 0.2;
const SPREAD_GAIN: f64 = 0.25;
/// The factor by which working in the junctions may raise the remoteness.
const MAX_SPREAD_LOSS: f64 = 1.15;
/// How many figures of eight half of the attempts try first, if the box has an arch bridge.
const EIGHT_TRIES: usize = 200;
/// For the drafts that an attempt holds at once: its best, its present one and the next.
const BYTES_PER_PIECE: usize = 768;

pub(super) struct Attempt<'a> {
    design: &'a Design,
    /// The design's pieces, and any that may be bought.
    stock: &'a Inventory,
    may_buy: bool,
    goal: Running,
    /// Whether it tries to fill a room.
    spreads: bool,
    linker: Linker<'a>,
    scorer: Scorer<'a>,
    best: Option<Scored>,
    stall_work: u64,
    /// The memory that the rest of the search holds.
    other_bytes: usize,
}

impl<'a> Attempt<'a> {
    pub fn new(
        design: &'a Design,
        stock: &'a Inventory,
        goal: Running,
        spreads: bool,
        linker: Linker<'a>,
        other_bytes: usize,
    ) -> Self {
        let owned = design.inventory.total();
        Self {
            design,
            stock,
            may_buy: stock.total() > owned,
            goal,
            spreads,
            scorer: Scorer::new(design, stock, linker.space, spreads),
            linker,
            best: None,
            stall_work: STALL_WORK + STALL_WORK_PER_PIECE * u64::from(owned.min(200)),
            other_bytes,
        }
    }

    pub fn run(&mut self) -> Result<(), StopReason> {
        let Some(mut now) = self.start()? else { return Ok(()) };
        if self.spreads {
            now = self.spread_out(now)?;
        }
        if !self.may_buy || self.design.uses_all {
            now = self.work_in_junctions(now)?;
        }
        self.use_up(now)
    }

    /// The best layout that it has come upon, unless that leaves a piece that had to be used.
    pub fn into_best(mut self) -> Option<Scored> {
        let best = self.best.take()?;
        (!self.design.uses_all || self.unused(&best.draft, |_| true) == 0).then_some(best)
    }

    /// A first small layout.
    fn start(&mut self) -> Result<Option<Scored>, StopReason> {
        if let Some(eight) = self.start_with_eight()? {
            return Ok(Some(eight));
        }
        let (deadline, goal) = (self.deadline(), self.goal);
        // Some boxes close only through their junctions.
        let needs_junctions = goal == Running::StronglyConnected
            || self.design.inventory.junctions() > 0 && self.linker.rng.below(4) == 0;
        while self.prepare_edit(deadline) {
            let empty = Draft::new(self.stock);
            self.linker.meter.spend(4)?;
            let draft = if needs_junctions {
                self.linker.add_junctions(&empty, goal)?
            } else {
                self.linker.first_loop(empty)?
            };
            if let Some(scored) = self.judge(draft)? {
                return Ok(Some(scored));
            }
        }
        Ok(None)
    }

    fn start_with_eight(&mut self) -> Result<Option<Scored>, StopReason> {
        let could_do = self.goal != Running::StronglyConnected && self.design.inventory.kinds().any(Piece::is_arch);
        if !could_do || self.linker.rng.below(2) == 0 {
            return Ok(None);
        }
        for _ in 0..EIGHT_TRIES {
            self.linker.meter.spend(2 * u64::from(self.linker.directions))?;
            let draft = self.linker.figure_of_eight(Draft::new(self.stock));
            if let Some(scored) = self.judge(draft)?.filter(|scored| scored.has_bridge) {
                return Ok(Some(scored));
            }
        }
        Ok(None)
    }

    /// Stretches a small layout over the room on few pieces, before junctions pin it down.
    fn spread_out(&mut self, mut now: Scored) -> Result<Scored, StopReason> {
        let [pieces, junctions] = [self.design.inventory.total(), self.design.inventory.junctions()].map(f64::from);
        let most_pieces = (SHARE_TO_SPREAD * pieces).min(pieces - PIECES_PER_JUNCTION * junctions);
        let cost = |layout: &Scored| layout.remoteness + SPREAD_PIECE_COST * layout.draft.len() as f64;
        let (mut deadline, mut record) = (self.deadline(), cost(&now));
        while self.prepare_edit(deadline) {
            let pieces_left = (most_pieces - now.draft.len() as f64) as isize;
            let draft = match self.linker.rng.below(4) {
                0 => Some(self.linker.slide(&now.draft)),
                _ => self.linker.reshape(&now.draft, -2..=pieces_left.clamp(0, 4))?,
            };
            let Some(next) = self.judge(draft)?.filter(|next| next.has_bridge || !now.has_bridge) else { continue };
            if cost(&next) < cost(&now) - SPREAD_TEMPERATURE * libm::log(self.linker.rng.unit()) {
                now = next;
            }
            if cost(&now) < record - SPREAD_GAIN {
                (deadline, record) = (self.deadline(), cost(&now));
            }
        }
        Ok(now)
    }

    /// Adds junctions, and keeps the layout growing in step with them: it needs room for them, and spare pieces.
    fn work_in_junctions(&mut self, mut now: Scored) -> Result<Scored, StopReason> {
        let mut deadline = self.deadline();
        let most_remoteness = MAX_SPREAD_LOSS * now.remoteness;
        while self.prepare_edit(deadline) {
            let unused = self.unused(&now.draft, Piece::is_junction);
            let is_lone_switch = unused == 1 && !self.may_buy && self.unused(&now.draft, Piece::has_odd_ends) == 1;
            if unused == 0 || is_lone_switch {
                break;
            }
            let excess = now.draft.len() as f64 - self.ideal_size(unused);
            let draft = match self.linker.rng.below(8) {
                0..4 if excess < -2.0 => self.linker.reshape(&now.draft, 1..=6)?,
                0..2 if excess > 4.0 && !self.spreads => self.linker.reshape(&now.draft, -6..=-1)?,
                0 => self.linker.reshape(&now.draft, -1..=1)?,
                _ => self.linker.add_junctions(&now.draft, self.goal)?,
            };
            // A junction matters more than the spread, so that is given up if it stands in the way.
            let keeps_spread = self.spreads && !self.is_stalling(deadline);
            let is_welcome = |next: &Scored| !keeps_spread || next.remoteness <= most_remoteness;
            now = self.judge(draft)?.filter(is_welcome).unwrap_or(now);
            if self.unused(&now.draft, Piece::is_junction) < unused {
                deadline = self.deadline();
            }
        }
        Ok(now)
    }

    /// How many pieces the layout should have while this many junctions are still to go in.
    fn ideal_size(&self, unused_junctions: u32) -> f64 {
        let owned = &self.design.inventory;
        let progress = f64::from(owned.junctions() - unused_junctions + 2) / f64::from(owned.junctions() + 2);
        SHARE_WITH_JUNCTIONS * progress * f64::from(owned.total())
    }

    /// Replaces stretches of track, mostly by longer ones; or by shorter ones, if pieces are being bought.
    fn use_up(&mut self, mut now: Scored) -> Result<(), StopReason> {
        let (mut deadline, mut record) = (self.deadline(), now.worth);
        let mut best_score = now.score;
        while self.prepare_edit(deadline) {
            let draft = match self.linker.rng.below(16) {
                0 if self.unused(&now.draft, Piece::is_junction) > 0 => {
                    self.linker.add_junctions(&now.draft, self.goal)?
                }
                14 if self.linker.space.is_some() => Some(self.linker.slide(&now.draft)),
                15 if now.draft.assembly.buffers().next().is_some() => self.linker.relay_siding(&now.draft)?,
                0..10 if self.may_buy => self.linker.reshape(&now.draft, -4..=0)?,
                0..2 => self.linker.reshape(&now.draft, -2..=0)?,
                2..6 => self.linker.reshape(&now.draft, 0..=2)?,
                6..11 => self.linker.reshape(&now.draft, 1..=2)?,
                _ => self.linker.reshape(&now.draft, 1..=6)?,
            };
            let Some(next) = self.judge(draft)? else { continue };
            if next.score > now.score + TEMPERATURE * libm::log(self.linker.rng.unit()) {
                now = next;
            }
            if now.worth > record {
                record = now.worth;
                deadline =
                    if self.is_complete(&now) { self.linker.meter.work() + POLISH_WORK } else { self.deadline() };
            }
            if self.spreads && now.score > best_score + SCORE_GAIN {
                best_score = now.score;
                deadline = deadline.max(self.linker.meter.work() + STALL_WORK);
            }
        }
        Ok(())
    }

    /// Whether a layout has every piece, few supports, and a bridge if the box can make one.
    fn is_complete(&self, layout: &Scored) -> bool {
        !self.may_buy
            && self.unused(&layout.draft, |_| true) == 0
            && layout.has_few_supports
            && (layout.has_bridge || !self.stock.kinds().any(Piece::climbs))
    }

    /// Scores what an edit gave, if it is sound, and remembers the best.
    fn judge(&mut self, draft: Option<Draft>) -> Result<Option<Scored>, StopReason> {
        let Some(draft) = draft else { return Ok(None) };
        let work_in_room = self.linker.space.map_or(0, |space| 2 + space.work_per_piece());
        self.linker.meter.spend((8 + work_in_room) * draft.len() as u64)?;
        let bytes = self.other_bytes + BYTES_PER_PIECE * draft.len() + draft.assembly.bytes_to_settle();
        self.linker.meter.check_memory(bytes)?;
        let Some(scored) = self.scorer.score(draft) else { return Ok(None) };
        if self.best.as_ref().is_none_or(|best| scored.beats(best)) {
            self.best = Some(scored.clone());
        }
        Ok(Some(scored))
    }

    /// How many owned pieces of this sort are not in use.
    fn unused(&self, draft: &Draft, is_counted: impl Fn(&Piece) -> bool) -> u32 {
        let counted = self.stock.kinds().filter(|piece| is_counted(piece));
        counted.map(|piece| self.linker.spare_owned(draft, piece.id)).sum()
    }

    /// The work at which a stage ends, unless it gains before then.
    fn deadline(&self) -> u64 {
        self.linker.meter.work() + self.stall_work
    }

    /// Whether half of a stage's work has gone without a gain.
    fn is_stalling(&self, deadline: u64) -> bool {
        deadline.saturating_sub(self.linker.meter.work()) < self.stall_work / 2
    }

    /// Chooses how wide a gap the next edit may leave, and says whether there is time for one.
    fn prepare_edit(&mut self, deadline: u64) -> bool {
        let is_wide = self.is_stalling(deadline) && self.linker.rng.below(2) == 0;
        self.linker.max_gap = self.linker.table.tolerance * if is_wide { WIDE_GAP } else { 1.0 };
        self.linker.meter.work() < deadline
    }
}
