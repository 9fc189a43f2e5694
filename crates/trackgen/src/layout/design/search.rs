//! One attempt at a layout: start small, work the junctions in while pieces are plentiful, then use up the rest.
//!
//! Every layout on the way is closed, clear of itself, on the floor and as connected as the goal asks.

use super::Design;
use super::draft::Draft;
use super::link::Linker;
use crate::layout::model::assembly::CLEARANCE;
use crate::layout::model::pose::Pose;
use crate::layout::model::shape::Contact;
use crate::layout::{Goal, Inventory, Piece};
use search_support::StopReason;

/// Steps of work without a gain after which a stage of an attempt is given up.
const PATIENCE: u64 = 120_000;
/// How much worse a layout is usually allowed to get, in pieces.
const TEMPERATURE: f64 = 0.4;
/// The share of the box that is in use when the last junction goes in.
const SHARE_WITH_JUNCTIONS: f64 = 0.6;

/// For the drafts that an attempt holds at once: its best, its present one and the next.
const BYTES_PER_PIECE: usize = 768;

/// A closed layout.
#[derive(Clone)]
pub(super) struct Scored {
    pub draft: Draft,
    pub has_bridge: bool,
    /// What its pieces are worth, with half a piece more if one track passes over another.
    pub worth: f64,
    /// That, less a little for strain and supports.
    pub score: f64,
}

pub(super) struct Attempt<'a, 'b> {
    pub design: &'a Design,
    /// The design's pieces, and any that may be bought.
    pub stock: &'a Inventory,
    pub linker: &'a mut Linker<'b>,
    pub best: Option<Scored>,
    /// The memory that the rest of the search holds.
    pub other_bytes: usize,
}

/// Pieces that are hard to work in are worth more, so that they are kept.
fn worth(piece: &Piece) -> f64 {
    match piece.genders.as_slice() {
        [Some(a), Some(b)] if a == b => 1.4,
        [_, _] if piece.rise() > 0.0 => 1.4,
        [_, _] => 1.0,
        _ => 4.0,
    }
}

impl Attempt<'_, '_> {
    fn is_shopping(&self) -> bool {
        self.stock.total() > self.design.inventory.total()
    }

    /// How many owned pieces of this sort are not in use.
    fn unused(&self, draft: &Draft, is_counted: impl Fn(&Piece) -> bool) -> u32 {
        let unused =
            |piece: &Piece| draft.spare[piece.id.index()].saturating_sub(self.linker.unowned[piece.id.index()]);
        self.stock.catalogue().pieces().filter(|piece| is_counted(piece)).map(unused).sum()
    }

    /// Spreads a draft's gaps, and scores it if it is then sound.
    fn verify(&mut self, draft: Option<Draft>) -> Result<Option<Scored>, StopReason> {
        let Some(mut draft) = draft else { return Ok(None) };
        let assembly = &mut draft.assembly;
        self.linker.meter.spend(8 * assembly.parts.len() as u64)?;
        let bytes = self.other_bytes + BYTES_PER_PIECE * assembly.parts.len() + assembly.bytes_to_settle();
        self.linker.meter.check_memory(bytes)?;
        if !assembly.settle() || self.design.floor.is_some_and(|floor| !floor.holds(assembly.bounds(Pose::ORIGIN))) {
            return Ok(None);
        }
        assembly.ground();
        let mut has_bridge = false;
        for (_, contact) in assembly.contacts(CLEARANCE) {
            if contact == Contact::Collision {
                return Ok(None);
            }
            has_bridge = true;
        }
        let strain = assembly.gap().angle / assembly.catalogue.play().angle().max(0.01);
        let faults = strain + 0.15 * assembly.supports().count() as f64;
        let [own, bought] = match (self.is_shopping(), self.design.uses_all) {
            (false, _) => [1.0, 0.0],
            (true, false) => [0.1, -2.0],
            (true, true) => [3.0, -1.0],
        };
        let worth = self.stock.iter().map(|(piece, count)| {
            let (used, owned) = (count - draft.spare[piece.id.index()], self.design.inventory.counts[piece.id.index()]);
            own * worth(piece) * f64::from(used.min(owned)) + bought * f64::from(used.saturating_sub(owned))
        });
        let worth = worth.sum::<f64>() + 0.5 * own * f64::from(has_bridge);
        let scored = Scored { draft, has_bridge, worth, score: worth - 0.3 * faults };
        if self.best.as_ref().is_none_or(|best| (scored.worth, scored.score) > (best.worth, best.score)) {
            self.best = Some(scored.clone());
        }
        Ok(Some(scored))
    }

    /// Leaves the best layout that it finds in `best`, even if it stops.
    pub fn run(&mut self) -> Result<(), StopReason> {
        let Some(mut now) = self.start()? else { return Ok(()) };
        if !self.is_shopping() || self.design.uses_all {
            now = self.work_in_junctions(now)?;
        }
        self.use_up(now)
    }

    fn patience(&self) -> u64 {
        PATIENCE + 2000 * u64::from(self.design.inventory.total().min(200))
    }

    fn deadline(&self) -> u64 {
        self.linker.meter.work() + self.patience()
    }

    /// Whether to try another edit. Once gains have dried up, edits may leave wider gaps for the joints to take up.
    fn goes_on(&mut self, deadline: u64) -> bool {
        let left = deadline.saturating_sub(self.linker.meter.work());
        let is_bold = left < self.patience() / 2 && self.linker.rng.below(2) == 0;
        self.linker.reach = self.linker.table.tolerance * if is_bold { 4.0 } else { 1.0 };
        left > 0
    }

    fn start(&mut self) -> Result<Option<Scored>, StopReason> {
        let (deadline, goal) = (self.deadline(), self.design.goal);
        // Some boxes close only through their junctions.
        let needs_junctions =
            goal == Goal::StronglyConnected || self.design.inventory.junctions() > 0 && self.linker.rng.below(4) == 0;
        while self.goes_on(deadline) {
            let empty = Draft::new(self.stock);
            self.linker.meter.spend(4)?;
            let draft = if needs_junctions {
                self.linker.add_junctions(&empty, goal)?
            } else {
                self.linker.first_loop(empty)?
            };
            if let Some(scored) = self.verify(draft)? {
                return Ok(Some(scored));
            }
        }
        Ok(None)
    }

    fn work_in_junctions(&mut self, mut now: Scored) -> Result<Scored, StopReason> {
        let (owned, mut deadline) = (&self.design.inventory, self.deadline());
        while self.goes_on(deadline) {
            let unused = self.unused(&now.draft, Piece::is_junction);
            if unused == 0
                || unused == 1
                    && !self.is_shopping()
                    && self.unused(&now.draft, |piece| piece.genders.len() % 2 == 1) == 1
            {
                break;
            }
            let share = f64::from(owned.junctions() - unused + 2) / f64::from(owned.junctions() + 2);
            let excess = now.draft.len() as f64 - SHARE_WITH_JUNCTIONS * share * f64::from(owned.total());
            let draft = match self.linker.rng.below(8) {
                0..4 if excess < -2.0 => self.linker.reshape(&now.draft, 1..=6)?,
                0..2 if excess > 4.0 => self.linker.reshape(&now.draft, -6..=-1)?,
                0 => self.linker.reshape(&now.draft, -1..=1)?,
                _ => self.linker.add_junctions(&now.draft, self.design.goal)?,
            };
            now = self.verify(draft)?.unwrap_or(now);
            if self.unused(&now.draft, Piece::is_junction) < unused {
                deadline = self.deadline();
            }
        }
        Ok(now)
    }

    /// Annealing at one temperature.
    fn use_up(&mut self, mut now: Scored) -> Result<(), StopReason> {
        let (mut deadline, mut record) = (self.deadline(), now.worth);
        while self.goes_on(deadline) {
            let draft = match self.linker.rng.below(16) {
                0 if self.unused(&now.draft, Piece::is_junction) > 0 => {
                    self.linker.add_junctions(&now.draft, self.design.goal)?
                }
                0..10 if self.is_shopping() => self.linker.reshape(&now.draft, -4..=0)?,
                0..2 => self.linker.reshape(&now.draft, -2..=0)?,
                2..6 => self.linker.reshape(&now.draft, 0..=2)?,
                6..11 => self.linker.reshape(&now.draft, 1..=2)?,
                _ => self.linker.reshape(&now.draft, 1..=6)?,
            };
            let Some(next) = self.verify(draft)? else { continue };
            if next.score > now.score + TEMPERATURE * libm::log(self.linker.rng.unit()) {
                now = next;
            }
            if now.worth > record {
                let is_whole = !self.is_shopping() && self.unused(&now.draft, |_| true) == 0;
                let is_whole = is_whole && (now.has_bridge || !self.stock.iter().any(|(piece, _)| piece.climbs()));
                // A layout of every piece gets a little longer, to lose some strain.
                (record, deadline) =
                    (now.worth, if is_whole { self.linker.meter.work() + PATIENCE / 8 } else { self.deadline() });
            }
        }
        Ok(())
    }
}
