//! Requests for a track, and the searches that meet them.

mod local;
mod metering;
mod model;
mod obstacle;
mod plan;
mod scaffold;
mod weave;

pub use model::Tracks;
pub use obstacle::Obstacle;

use super::{Mix, Size, Supply, Track};
use plan::Plan;
use search_support::meter::Meter;
use search_support::{Budget, Count, Outcome, StopReason};

/// The default work limit is this much, and [`DEFAULT_WORK_PER_CELL`] more for each cell.
const DEFAULT_WORK: u64 = 1_000_000_000;
const DEFAULT_WORK_PER_CELL: u64 = 5000;
/// Covers two tracks, the lists of a local search, and the analysis.
const BYTES_PER_CELL: usize = 56;

/// How well a track must hang together. Neither goal allows a loose end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// One component.
    #[default]
    Connected,
    /// A train can run every part both ways without reversing.
    StronglyConnected,
}

/// A way to search for a track.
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

/// The state of a local search, as [`Design::generate_watched`] shows it.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Snapshot<'a> {
    /// The track so far.
    pub track: &'a Track,
    /// How many loose ends it has.
    pub loose_ends: usize,
    /// How many of its pieces would have to be others for the counts to be those wanted.
    pub surplus_pieces: u32,
    /// Steps so far, in the unit of [`Budget::with_work_limit`].
    pub work: u64,
}

type Watch<'a> = &'a mut dyn FnMut(Snapshot<'_>);

/// A connected track of the default mix; [`Design`] has the options.
pub fn generate(size: Size, seed: u64) -> Outcome<Track, Option<Track>> {
    Design::new(size).with_seed(seed).generate(&Budget::default())
}

/// A request for a track.
///
/// ```
/// use trackgen::Budget;
/// use trackgen::tiles::{Design, Goal, Supply};
///
/// let pieces = "blank=1,cross=1,straight=3,curve=6,twocurve=1,lsplit=2,rsplit=2".parse()?;
/// let design = Design::new("4x4".parse()?).with_supply(Supply::Fixed(pieces)).with_goal(Goal::StronglyConnected);
/// let track = design.generate(&Budget::default()).found().ok_or("no track")?;
/// assert!(track.is_strongly_connected() && track.pieces() == pieces);
/// assert_eq!(design.count(&Budget::default()).exact(), Some(296));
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
    pub fn completing(template: Track) -> Self {
        Self {
            template,
            supply: Supply::Unlimited(Mix::default()),
            goal: Goal::default(),
            method: Method::default(),
            seed: 0,
        }
    }

    /// Takes the pieces from this supply.
    pub fn with_supply(self, supply: Supply) -> Self {
        Self { supply, ..self }
    }

    /// Sets how well the track must hang together.
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Chooses how to search.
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

    /// Searches for a track. If the answer is `Impossible`, [`obstacle`](Self::obstacle) may have a simple reason.
    ///
    /// A stopped local search hands back its unfinished track, if it had begun one. A step of work is a move tried or
    /// an end visited; a budget that limits neither work nor time gets a billion steps, and 5,000 more per cell.
    pub fn generate(&self, budget: &Budget) -> Outcome<Track, Option<Track>> {
        self.generate_watched(budget, |_| ())
    }

    /// Searches as [`generate`](Self::generate) does, and calls `watch` after each sweep or round of a local search.
    pub fn generate_watched(
        &self,
        budget: &Budget,
        mut watch: impl FnMut(Snapshot<'_>),
    ) -> Outcome<Track, Option<Track>> {
        let work = DEFAULT_WORK + DEFAULT_WORK_PER_CELL * u64::from(self.template.size().area());
        let mut meter = Meter::with_default_work_limit(budget, work);
        let plan = match self.plan(&mut meter) {
            Ok(Some(plan)) => plan,
            Ok(None) => return Outcome::Impossible,
            Err(reason) => return Outcome::Stopped { reason, partial: None },
        };
        match self.method {
            Method::Auto => weave::search(&plan, &mut meter, &mut watch),
            Method::Climb => local::climb(&plan, &mut meter, &mut watch),
            Method::Anneal => local::anneal(&plan, &mut meter, &mut watch),
            Method::Csp => Outcome::from(model::solve(&plan, &mut meter)).map_partial(|()| None),
        }
    }

    /// Every track that meets the request, lazily, from the constraint model. Of a mix, only which weights are 0
    /// matters. Tracks that are turned or mirrored count as different.
    pub fn tracks(&self, budget: &Budget) -> Tracks {
        let mut meter = Meter::new(budget);
        Tracks::new(self.plan(&mut meter), &mut meter)
    }

    /// The number of [`tracks`](Self::tracks).
    pub fn count(&self, budget: &Budget) -> Count {
        let mut meter = Meter::new(budget);
        model::count(self.plan(&mut meter), Some(self.goal), &mut meter)
    }

    /// The number of ways to fill the grid with no loose end, whatever the goal and with any number of components.
    pub fn count_without_loose_ends(&self, budget: &Budget) -> Count {
        model::count(Ok(Plan::new(self).ok()), None, &mut Meter::new(budget))
    }

    /// The request in the form that searches take, unless it has an obstacle.
    fn plan(&self, meter: &mut Meter) -> Result<Option<Plan<'_>>, StopReason> {
        let Some(plan) = Plan::new(self).ok().filter(|plan| plan.shortage().is_none()) else { return Ok(None) };
        meter.check_memory(self.template.size().slot_count().saturating_mul(BYTES_PER_CELL))?;
        meter.poll()?;
        Ok((plan.is_open_field() || scaffold::build(&plan, || meter.spend(1))?.is_ok()).then_some(plan))
    }
}
