//! Requests for layouts, and the search that meets them.

mod draft;
mod edits;
mod gallery;
mod link;
mod obstacle;
mod search;
mod table;

pub use obstacle::Obstacle;

use super::{Floor, Goal, Inventory, Layout, Piece};
use gallery::Gallery;
use itertools::Itertools;
use link::Linker;
use search::Attempt;
use search_support::meter::Meter;
use search_support::random::Rng;
use search_support::{Budget, Outcome, StopReason};
use table::Table;

/// The default work limit is this much, and [`DEFAULT_WORK_PER_PIECE`] more for each piece of each layout asked for.
const DEFAULT_WORK: u64 = 15_000_000;
const DEFAULT_WORK_PER_PIECE: u64 = 50_000;
/// With enough layouts in hand, the search ends after this much work without a better one.
const PATIENCE: u64 = 3_000_000;
/// However many layouts are asked for, a search with no limit gives up once the work for this many brings no gain.
const MAX_FRUITLESS_LAYOUTS: usize = 100;

/// A closed layout with as many of the pieces as the search can use; [`Design`] has the options.
pub fn design(inventory: &Inventory, seed: u64) -> Outcome<Layout> {
    let outcome = Design::new(inventory.clone()).with_seed(seed).generate(&Budget::default());
    outcome.map(|mut layouts| layouts.swap_remove(0)).map_partial(drop)
}

/// A request for layouts: closed, clear of themselves, in one part, and with as many pieces as possible.
///
/// ```
/// use trackgen::Budget;
/// use trackgen::layout::{Catalogue, Design, Goal, Inventory, Obstacle};
///
/// let inventory = Inventory::parse(&Catalogue::brio(), "E=16,A=4,L=1,M=1")?;
/// let design = Design::new(inventory.clone()).with_goal(Goal::StronglyConnected);
/// assert_eq!(design.obstacle(), Some(Obstacle::NoLikeEnds));
///
/// let layout = design.suggest(&Budget::default()).found().ok_or("no idea")?;
/// assert_eq!(layout.inventory().without(&inventory).to_string(), "B=1,C=1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Design {
    inventory: Inventory,
    floor: Option<Floor>,
    goal: Goal,
    uses_all: bool,
    count: usize,
    seed: u64,
}

impl Design {
    /// Asks for one layout on a floor of any size, with seed 0.
    pub fn new(inventory: Inventory) -> Self {
        Self { inventory, floor: None, goal: Goal::default(), uses_all: false, count: 1, seed: 0 }
    }

    /// Makes the layouts fit this floor.
    pub fn with_floor(self, floor: Floor) -> Self {
        Self { floor: Some(floor), ..self }
    }

    /// Sets how well the track must hang together.
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Sets whether a layout must use every piece.
    pub fn with_every_piece(self, uses_all: bool) -> Self {
        Self { uses_all, ..self }
    }

    /// Asks for this many layouts of different shapes, and at least one.
    pub fn with_count(self, count: usize) -> Self {
        Self { count: count.max(1), ..self }
    }

    /// Chooses among the layouts: the same seed gives the same ones.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The layouts, by pieces used, then [interest](Layout::interest), then the least floor.
    ///
    /// The search improves on them until they use every piece, it stops gaining, or time or work runs out. If it then
    /// has too few, or it is cancelled, it has stopped, and hands back those that it has. The answer is `Impossible`
    /// only if there is an [`obstacle`](Self::obstacle). A step of work is about one piece tried; a budget that limits
    /// neither work nor time gets 15 million, and 50,000 more for each piece of each layout.
    pub fn generate(&self, budget: &Budget) -> Outcome<Vec<Layout>, Vec<Layout>> {
        let mut meter = Meter::with_default_work_limit(budget, self.default_work(self.count));
        match self.find_obstacle(&mut meter) {
            Ok(None) => {}
            Ok(Some(_)) => return Outcome::Impossible,
            Err(reason) => return Outcome::Stopped { reason, partial: Vec::new() },
        }
        let mut gallery = Gallery::new(self.count, self.floor);
        match self.search(&self.inventory, &mut gallery, budget, meter) {
            Err(reason) if !gallery.is_full() || reason == StopReason::Cancelled => {
                Outcome::Stopped { reason, partial: gallery.into_ranked() }
            }
            _ => Outcome::Found(gallery.into_ranked()),
        }
    }

    /// A layout that meets the request with few more pieces, for when [`generate`](Self::generate) finds none.
    /// Its [`inventory`](Layout::inventory), [`without`](Inventory::without) yours, is what to add.
    ///
    /// It may add more of what the box has; the catalogue's first piece of each sort that it lacks (curve, straight, and
    /// each arrangement of pegs and sockets); and, if there is a floor, the tightest curve. It may turn out to need
    /// nothing. `Impossible` means that even those would not do.
    pub fn suggest(&self, budget: &Budget) -> Outcome<Layout> {
        let (catalogue, mut stock) = (self.inventory.catalogue(), self.inventory.clone());
        let sort =
            |piece: &&Piece| (piece.genders.clone(), piece.is_junction() || piece.bend() > 0.0, piece.rise() > 0.0);
        let has_ramps = self.inventory.iter().any(|(piece, _)| piece.rise() > 0.0);
        let needs_switches = self.goal == Goal::StronglyConnected || self.uses_all && self.inventory.junctions() > 0;
        let is_of_use = |piece: &&Piece| (has_ramps || piece.rise() == 0.0) && (needs_switches || !piece.is_junction());
        let owned = || self.inventory.iter().map(|(piece, _)| piece);
        let curves = catalogue.pieces().filter(|piece| !piece.is_junction() && self.floor.is_some());
        let tightest = curves.min_by(|a, b| b.curvature().total_cmp(&a.curvature()));
        let offered = owned().chain(catalogue.pieces()).unique_by(sort).chain(owned()).chain(tightest);
        for piece in offered.filter(is_of_use).unique_by(|piece| piece.id) {
            let count = if piece.is_junction() { 2 } else { 2 * u32::from(catalogue.system.directions).min(24) };
            // A box at its limit is left as it is.
            let _ = stock.add(piece.id, count);
        }
        if (Self { inventory: stock.clone(), uses_all: false, ..*self }).simple_obstacle().is_some() {
            return Outcome::Impossible;
        }
        let mut gallery = Gallery::new(1, self.floor);
        let meter = Meter::with_default_work_limit(budget, self.default_work(self.count));
        let end = self.search(&stock, &mut gallery, budget, meter);
        match (gallery.into_ranked().pop(), end) {
            (Some(layout), _) => Outcome::Found(layout),
            (None, end) => end.map(|()| None).into(),
        }
    }

    fn default_work(&self, layouts: usize) -> u64 {
        let pieces = u64::from(self.inventory.total()).saturating_mul(layouts as u64);
        DEFAULT_WORK.saturating_add(DEFAULT_WORK_PER_PIECE.saturating_mul(pieces))
    }

    /// Makes attempts until the gallery is full and they no longer improve it.
    fn search(
        &self,
        stock: &Inventory,
        gallery: &mut Gallery,
        budget: &Budget,
        mut meter: Meter,
    ) -> Result<(), StopReason> {
        let has_no_limit = budget.work_limit().is_none() && budget.time_limit().is_none();
        let table = Table::new(stock, &mut meter)?;
        let mut linker = Linker::new(&table, stock, &self.inventory, self.floor, &mut meter);
        let is_shopping = stock.total() > self.inventory.total();
        let mut has_leftovers = None;
        let (can_climb, mut last_gain) = (stock.iter().any(|(piece, _)| piece.climbs()), 0);
        for index in 0.. {
            linker.rng = Rng::for_job(self.seed, index);
            let other_bytes = table.bytes() + gallery.bytes();
            let mut attempt = Attempt { design: self, stock, linker: &mut linker, best: None, other_bytes };
            let (end, best) = (attempt.run(), attempt.best);
            let uses_all = |best: &search::Scored| {
                best.draft.spare.iter().zip(&linker.unowned).all(|(spare, unowned)| spare <= unowned)
            };
            if best.filter(|best| !self.uses_all || uses_all(best)).is_some_and(|best| gallery.offer(best)) {
                last_gain = linker.meter.work();
            }
            end.and(linker.meter.check_memory(2 * gallery.bytes()))?;
            let lacks_at_most =
                |pieces| !is_shopping && gallery.is_full_of(stock.total().saturating_sub(pieces), can_climb);
            if has_leftovers.is_none() && lacks_at_most(1) && !lacks_at_most(0) {
                let before = linker.meter.work();
                has_leftovers = Some(self.clone().with_every_piece(true).find_obstacle(linker.meter)?.is_some());
                last_gain += linker.meter.work() - before;
            }
            let is_perfect = lacks_at_most(u32::from(has_leftovers == Some(true)));
            if has_no_limit && linker.meter.work() - last_gain > self.default_work(MAX_FRUITLESS_LAYOUTS) {
                return Err(StopReason::WorkLimit);
            }
            if is_perfect || gallery.is_full() && linker.meter.work() > last_gain + PATIENCE {
                break;
            }
        }
        Ok(())
    }
}
