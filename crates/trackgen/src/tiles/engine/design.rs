//! A request for a track, and the choice of the search that meets it.

use crate::goal::Goal;
use crate::tiles::engine::constraints::search::Tracks;
use crate::tiles::engine::fullest::FullestTrack;
use crate::tiles::engine::obstacle::Obstacle;
use crate::tiles::engine::plan::Plan;
use crate::tiles::engine::shortage::shortage;
use crate::tiles::engine::snapshot::Snapshot;
use crate::tiles::engine::{blocks, constraints, local};
use crate::tiles::model::grid::Size;
use crate::tiles::model::supply::{Mix, Supply};
use crate::tiles::model::track::Track;
use search_support::meter::Meter;
use search_support::{Budget, Count, Outcome, StopReason};
use std::convert::Infallible;

/// The default work limit is this much, and [`DEFAULT_WORK_PER_CELL`] more for each cell.
const DEFAULT_WORK: u64 = 1_000_000_000;
const DEFAULT_WORK_PER_CELL: u64 = 5000;
/// Covers setting up, a few tracks, the lists of a local search, and the analysis of a track of the default mix.
const BYTES_PER_SLOT: usize = 56;

/// A way to search for a track.
///
/// Keep the default unless you want a proof on a larger grid, or a search that shows its loose ends closing. The
/// [guide](crate::tiles::guide::methods) explains each.
///
/// ```
/// use trackgen::Budget;
/// use trackgen::tiles::{Design, Method, Size};
///
/// for method in [Method::Auto, Method::Climb, Method::Anneal, Method::Csp] {
///     let design = Design::new(Size::new(6, 5)?).with_method(method);
///     let track = design.generate_with(&Budget::default()).into_result()?;
///     assert_eq!(track.component_count(), 1);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// The fastest: it refills blocks of 2x2 cells, never leaving a loose end, and splices components together. On a
    /// small grid it takes turns with [`Csp`](Self::Csp), and so can prove a request impossible.
    #[default]
    Auto,
    /// Hill climbing with restarts, by replacing, rotating and swapping tiles.
    Climb,
    /// Simulated annealing, with the same moves.
    Anneal,
    /// A constraint model, which finds a track or proves that there is none.
    Csp,
}

/// A connected track of the default mix; [`Design`] has the options.
///
/// It is [`generate_with`] under the default budget.
///
/// ```
/// use trackgen::tiles::{self, Size};
///
/// let track = tiles::generate(Size::new(12, 8)?, 7).into_result()?;
/// assert_eq!((track.loose_ends().count(), track.component_count()), (0, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate(size: Size, seed: u64) -> Outcome<Track, Option<Track>> {
    generate_with(size, seed, &Budget::default())
}

/// A connected track of the default mix, within a budget. The same seed gives the same track.
///
/// [`Design::generate_with`] says what the answer means.
///
/// ```
/// use trackgen::tiles::{self, Size};
/// use trackgen::{Budget, StopReason};
///
/// let outcome = tiles::generate_with(Size::new(100, 100)?, 7, &Budget::default().with_work_limit(1000));
/// assert_eq!(outcome.stop_reason(), Some(StopReason::WorkLimit));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generate_with(size: Size, seed: u64, budget: &Budget) -> Outcome<Track, Option<Track>> {
    Design::new(size).with_seed(seed).generate_with(budget)
}

/// A request for a track.
///
/// Start from a size with [`new`](Self::new), or from a partly filled track with [`completing`](Self::completing), and
/// set the options. Then [generate](Self::generate_with) one track, [count](Self::count_with) them all, or
/// [list](Self::tracks_with) them. The [guide](crate::tiles::guide::designing) goes through each.
///
/// ```
/// use trackgen::Budget;
/// use trackgen::tiles::{Design, Goal, PieceSet, Size, Supply};
///
/// let pieces: PieceSet = "blank=1,cross=1,straight=3,curve=6,twocurve=1,lsplit=2,rsplit=2".parse()?;
/// let design = Design::new(Size::new(4, 4)?).with_supply(Supply::Fixed(pieces)).with_goal(Goal::StronglyConnected);
/// let track = design.generate_with(&Budget::default()).into_result()?;
/// assert!(track.is_strongly_connected());
/// assert_eq!(track.pieces(), pieces);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Design {
    template: Track,
    supply: Supply,
    goal: Goal,
    method: Method,
    seed: u64,
}

impl Design {
    /// Asks for a connected track of the default mix, by the fastest method, with seed 0.
    pub fn new(size: Size) -> Self {
        Self::completing(Track::empty(size))
    }

    /// Asks for the unknown squares of `template` to be filled. Its tiles are pinned, its barriers stay, and track
    /// must reach each of its exits. A mix applies to the squares that are filled.
    ///
    /// ```
    /// use trackgen::Budget;
    /// use trackgen::tiles::{Design, Track};
    ///
    /// let template: Track = "
    ///     unknown unknown unknown
    ///     unknown barrier straight:0
    ///     unknown unknown unknown"
    ///     .parse()?;
    /// let track = Design::completing(template).generate_with(&Budget::default()).into_result()?;
    /// assert_eq!(track.to_unicode(), "╭───╮\n│ ▒▒│\n╰───╯\n");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn completing(template: Track) -> Self {
        Self {
            template,
            supply: Supply::Unlimited(Mix::default()),
            goal: Goal::default(),
            method: Method::default(),
            seed: 0,
        }
    }

    /// Takes the pieces from this supply: a mix to come near, or a set to use exactly.
    pub fn with_supply(self, supply: Supply) -> Self {
        Self { supply, ..self }
    }

    /// Says whether the track need only be in one piece, or must let a train go everywhere without reversing.
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Chooses how to search for one track. Counting and listing always use the constraint model.
    pub fn with_method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Chooses among the tracks: the same seed gives the same one.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The size of the track asked for.
    pub fn size(&self) -> Size {
        self.template.size()
    }

    /// A reason why no track can meet this request, if there is a simple one. `None` does not promise a track.
    ///
    /// It does not search, and takes time linear in the cells. [`Obstacle`] has an example.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let plan = match self.plan() {
            Ok(plan) => plan,
            Err(obstacle) => return Some(obstacle),
        };
        let shortage = shortage(&plan);
        if shortage.is_some() || plan.is_open_field() {
            return shortage;
        }
        let Ok(fullest) = FullestTrack::new(&plan, || Ok::<_, Infallible>(()));
        fullest.err()
    }

    /// Searches for a track. If the answer is `Impossible`, [`obstacle`](Self::obstacle) may have a simple reason.
    ///
    /// A stopped local search hands back its unfinished track, if it had begun one. A step of work is a move tried or
    /// an end visited; a budget that limits neither work nor time gets a billion steps, and 5,000 more per cell.
    ///
    /// ```
    /// use std::time::Duration;
    /// use trackgen::Budget;
    /// use trackgen::tiles::{Design, Size};
    ///
    /// let budget = Budget::default().with_time_limit(Duration::from_secs(60));
    /// let track = Design::new(Size::new(30, 20)?).with_seed(3).generate_with(&budget).into_result()?;
    /// assert_eq!((track.loose_ends().count(), track.component_count()), (0, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate_with(&self, budget: &Budget) -> Outcome<Track, Option<Track>> {
        self.generate_watched_with(|_| (), budget)
    }

    /// Searches as [`generate_with`](Self::generate_with) does, and calls `watch` after each sweep or round of a local
    /// search. [`Snapshot`] has an example.
    pub fn generate_watched_with(
        &self,
        mut watch: impl FnMut(Snapshot<'_>),
        budget: &Budget,
    ) -> Outcome<Track, Option<Track>> {
        let work = DEFAULT_WORK + DEFAULT_WORK_PER_CELL * u64::from(self.size().area());
        let mut meter = Meter::with_default_work_limit(budget, work);
        let plan = match self.feasible_plan(&mut meter) {
            Ok(Some(plan)) => plan,
            Ok(None) => return Outcome::Impossible,
            Err(reason) => return Outcome::Stopped { reason, partial: None },
        };
        match self.method {
            Method::Auto => blocks::search::generate(&plan, &mut meter, &mut watch),
            Method::Climb => local::search::climb(&plan, &mut meter, &mut watch),
            Method::Anneal => local::search::anneal(&plan, &mut meter, &mut watch),
            Method::Csp => Outcome::from(constraints::search::solve(&plan, &mut meter)).map_partial(|()| None),
        }
    }

    /// Every track that meets the request, lazily, from the constraint model. Of a mix, only which weights are 0
    /// matters. Tracks that are turned or mirrored count as different. [`Tracks`] has an example.
    pub fn tracks_with(&self, budget: &Budget) -> Tracks {
        let mut meter = Meter::new(budget);
        match self.feasible_plan(&mut meter) {
            Ok(Some(plan)) => Tracks::new(&plan, &mut meter),
            Ok(None) => Tracks::none(),
            Err(reason) => Tracks::stopped(reason),
        }
    }

    /// The number of [tracks](Self::tracks_with).
    ///
    /// It visits each, and a grid of 4x4 already has nearly two million, so limit the work or the time.
    ///
    /// ```
    /// use trackgen::tiles::{Design, Size};
    /// use trackgen::{Budget, Count};
    ///
    /// assert_eq!(Design::new(Size::new(3, 2)?).count_with(&Budget::default()), Count::Exact(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_with(&self, budget: &Budget) -> Count {
        let mut meter = Meter::new(budget);
        match self.feasible_plan(&mut meter) {
            Ok(Some(plan)) => constraints::search::count(&plan, Some(self.goal), &mut meter),
            Ok(None) => Count::Exact(0),
            Err(reason) => Count::Stopped { reason, at_least: 0 },
        }
    }

    /// The number of ways to fill the grid with no loose end, whatever the goal and with any number of components.
    ///
    /// ```
    /// use trackgen::tiles::{Design, Size};
    /// use trackgen::{Budget, Count};
    ///
    /// // A circle, and four blanks.
    /// assert_eq!(Design::new(Size::new(2, 2)?).count_without_loose_ends_with(&Budget::default()), Count::Exact(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_without_loose_ends_with(&self, budget: &Budget) -> Count {
        let mut meter = Meter::new(budget);
        // The other obstacles assume a goal.
        match self.plan() {
            Ok(plan) => constraints::search::count(&plan, None, &mut meter),
            Err(_) => Count::Exact(0),
        }
    }

    fn plan(&self) -> Result<Plan<'_>, Obstacle> {
        Plan::new(&self.template, self.supply, self.goal, self.seed)
    }

    /// The plan, unless the request has an [obstacle](Self::obstacle). It also reserves the memory of a search.
    fn feasible_plan(&self, meter: &mut Meter) -> Result<Option<Plan<'_>>, StopReason> {
        let Some(plan) = self.plan().ok().filter(|plan| shortage(plan).is_none()) else { return Ok(None) };
        meter.check_memory(self.size().slot_count().saturating_mul(BYTES_PER_SLOT))?;
        meter.poll()?;
        let has_room = plan.is_open_field() || FullestTrack::new(&plan, || meter.spend(1))?.is_ok();
        Ok(has_room.then_some(plan))
    }
}
