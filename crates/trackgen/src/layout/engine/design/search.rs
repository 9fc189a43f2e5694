//! Random restarts: independent attempts, until the shortlist is full and they no longer improve it.
//!
//! Each attempt has random numbers of its own, from the seed and its number, and all patience is measured in work.
//! So a seed gives the same layouts on any machine.

use super::attempt::Attempt;
use super::junctions::Running;
use super::link::Linker;
use super::request::Design;
use super::shortlist::Shortlist;
use super::space::Space;
use super::table::Table;
use crate::layout::model::catalogue::Catalogue;
use crate::layout::model::inventory::Inventory;
use crate::layout::model::piece::Piece;
use search_support::meter::Meter;
use search_support::random::Rng;
use search_support::{Budget, StopReason};

/// The default work limit is this much, and [`DEFAULT_WORK_PER_PIECE`] more for each piece of each layout asked for.
const DEFAULT_WORK: u64 = 15_000_000;
const DEFAULT_WORK_PER_PIECE: u64 = 50_000;
/// With enough layouts in hand, the search ends after this much work without a better one.
const STALL_WORK: u64 = 3_000_000;
/// Attempts take longer in a room.
const STALL_WORK_IN_ROOM: u64 = 5_000_000;
/// However many layouts are asked for, a search with no limit gives up once the work for this many brings no gain.
const MAX_FRUITLESS_LAYOUTS: usize = 100;
/// Unless a round trip is required, the last of every so many attempts may strand the train.
const ATTEMPTS_PER_STRANDING: u64 = 4;
/// Layouts of every piece differ in how well they fill a room, so the best of at least this many is taken there.
const ATTEMPTS_IN_ROOM: u64 = 4;
/// In a room, a layout should have at least this share of the box.
const AMPLE_SHARE: f64 = 0.92;

fn default_work(inventory: &Inventory, layouts: usize) -> u64 {
    let pieces = u64::from(inventory.total()).saturating_mul(layouts as u64);
    DEFAULT_WORK.saturating_add(DEFAULT_WORK_PER_PIECE.saturating_mul(pieces))
}

pub(super) struct Search<'a> {
    design: &'a Design,
    space: Option<Space>,
    pub meter: Meter,
    pub shortlist: Shortlist,
    /// The work that had been done when the shortlist last got better.
    last_gain: u64,
    max_fruitless_work: u64,
    /// Whether no layout can have every piece, once that has been looked into.
    must_leave_a_piece: Option<bool>,
}

impl<'a> Search<'a> {
    /// A search that keeps up to `count` layouts, of the pieces of the catalogue `own`.
    pub fn new(design: &'a Design, own: &Catalogue, count: usize, budget: &Budget) -> Self {
        let work = default_work(&design.inventory, design.count);
        // A step takes about a quarter longer in a room.
        let work = if design.room.is_some() { work / 5 * 4 } else { work };
        let has_limit = budget.work_limit().is_some() || budget.time_limit().is_some();
        Self {
            design,
            space: design.room.as_ref().map(|room| Space::new(room, own.width())),
            meter: Meter::with_default_work_limit(budget, work),
            shortlist: Shortlist::new(count, design, own),
            last_gain: 0,
            max_fruitless_work: if has_limit {
                u64::MAX
            } else {
                default_work(&design.inventory, MAX_FRUITLESS_LAYOUTS)
            },
            must_leave_a_piece: None,
        }
    }

    /// Fills the shortlist from `stock`: the design's pieces, and any that may be bought. It keeps them if it stops.
    pub fn run(&mut self, stock: &Inventory) -> Result<(), StopReason> {
        let table = Table::new(stock, &mut self.meter)?;
        let may_buy = stock.total() > self.design.inventory.total();
        for number in 0.. {
            self.attempt(number, stock, &table)?;
            // The other half of the memory is for the table and the drafts.
            self.meter.check_memory(2 * self.shortlist.bytes())?;
            let fruitless_work = self.meter.work() - self.last_gain;
            let is_in_room = self.space.is_some();
            let has_stalled = fruitless_work > if is_in_room { STALL_WORK_IN_ROOM } else { STALL_WORK };
            let may_be_perfect = !may_buy && (!is_in_room || number + 1 >= ATTEMPTS_IN_ROOM);
            if self.shortlist.is_full() && (has_stalled || may_be_perfect && self.is_perfect()?) {
                break;
            }
            if fruitless_work > self.max_fruitless_work {
                return Err(StopReason::WorkLimit);
            }
        }
        Ok(())
    }

    /// Makes one attempt, and offers its best layout to the shortlist even if it was cut short.
    fn attempt(&mut self, number: u64, stock: &Inventory, table: &Table) -> Result<(), StopReason> {
        let other_bytes = table.bytes() + self.shortlist.bytes();
        // A layout that strands the train can win only by using several more pieces.
        let could_win = self.shortlist.fewest_pieces() + 1 < self.design.inventory.total() as usize;
        let may_strand =
            !self.design.needs_round_trip && could_win && (number + 1).is_multiple_of(ATTEMPTS_PER_STRANDING);
        let goal = Running::new(self.design.goal, !may_strand);
        let spreads = self.should_spread(number, stock);
        let rng = Rng::for_job(self.design.seed, number);
        let linker = Linker::new(table, self.space.as_ref(), stock, self.design, rng, &mut self.meter);
        let mut attempt = Attempt::new(self.design, stock, goal, spreads, linker, other_bytes);
        let end = attempt.run();
        if let Some(best) = attempt.into_best()
            && self.shortlist.offer(best)
        {
            self.last_gain = self.meter.work();
        }
        end
    }

    /// Track that is spread over a room leaves less space for junctions. So while that has left a layout short of pieces,
    /// most attempts do without. Nor does advice buy pieces only to fill the room.
    fn should_spread(&self, number: u64, stock: &Inventory) -> bool {
        let owned = self.design.inventory.total();
        let is_short = (self.shortlist.fewest_pieces() as f64) < AMPLE_SHARE * f64::from(owned);
        self.space.is_some() && stock.total() == owned && (!is_short || number.is_multiple_of(ATTEMPTS_IN_ROOM))
    }

    /// Whether each layout is a round trip on few supports, with a bridge if the box can make one, and has every piece,
    /// or all but one if one must be left.
    fn is_perfect(&mut self) -> Result<bool, StopReason> {
        let inventory = &self.design.inventory;
        if !self.shortlist.are_all_fine(inventory.kinds().any(Piece::climbs)) {
            return Ok(false);
        }
        match inventory.total() as usize - self.shortlist.fewest_pieces() {
            0 => Ok(true),
            1 => self.must_leave_a_piece(),
            _ => Ok(false),
        }
    }

    fn must_leave_a_piece(&mut self) -> Result<bool, StopReason> {
        if self.must_leave_a_piece.is_none() {
            let work_before = self.meter.work();
            let obstacle = self.design.clone().with_every_piece(true).find_obstacle(&mut self.meter)?;
            self.must_leave_a_piece = Some(obstacle.is_some());
            // Work on the proof is no sign that the attempts have stalled.
            self.last_gain += self.meter.work() - work_before;
        }
        Ok(self.must_leave_a_piece == Some(true))
    }
}
