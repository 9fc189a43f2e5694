//! The checker's entry points, and the order in which its searches share one budget.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::coverage::find_unreachable;
use crate::engine::check::limits::{Search, meter_after_set_up};
use crate::engine::check::report::{Report, Unreachable, Walkthrough};
use crate::engine::check::shortest::Shortener;
use crate::engine::check::variant::without_idle_routes;
use crate::engine::check::verdicts::{find_dead_end, find_win, is_unneeded};
use crate::model::ids::ObjectId;
use crate::model::logic::Value;
use crate::model::moves::Move;
use crate::model::state::State;
use crate::model::world::{Model, World};
use search_support::meter::Meter;
use search_support::{Budget, Outcome, StopReason};

/// The width of the beam that shortens the first win, and those that are tried once the verdicts are in.
const FIRST_BEAM: usize = 4;
const LATER_BEAMS: [usize; 2] = [32, 256];
/// The steps spent on proving a length.
const PROOF_WORK: u64 = 4_000_000;
/// A proof is near if the bounds are at most this many moves apart.
const NEAR: usize = 6;
/// The steps spent on a proof that is near, unless the budget has a limit of its own.
const NEAR_PROOF_WORK: u64 = 10_000_000;
/// The steps spent on what is unreachable before the shortest walkthrough has had its turn.
const COVERAGE_WORK: u64 = 2_000_000;

impl World {
    /// [`check_with`](Self::check_with), within the default budget.
    pub fn check(&self) -> Report {
        self.check_with(&Budget::default())
    }

    /// Every verdict: whether the world can be won, has a dead end, and has parts that are unneeded or unreachable.
    ///
    /// The budget goes first to a win, then to dead ends, unneeded objects, the shortest walkthrough and what is
    /// unreachable. Without a time or work limit, the last two stop at an allowance of their own. A verdict that the
    /// budget did not reach says so in the [`Report`].
    ///
    /// ```
    /// use adventure::{Budget, StopReason};
    ///
    /// // `world` is the pantry of the front page.
    /// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
    /// assert_eq!(world.check_with(&Budget::default().with_work_limit(100_000)).stop_reason(), None);
    ///
    /// let hurried = world.check_with(&Budget::default().with_work_limit(1));
    /// assert_eq!(hurried.stop_reason(), Some(StopReason::WorkLimit));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn check_with(&self, budget: &Budget) -> Report {
        match meter_after_set_up(&self.0, budget) {
            Ok(mut meter) => check(self, budget, &mut meter),
            Err(reason) => Report::undecided(self, reason),
        }
    }

    /// [`walkthrough_with`](Self::walkthrough_with), within the default budget.
    pub fn walkthrough(&self) -> Outcome<Walkthrough> {
        self.walkthrough_with(&Budget::default())
    }

    /// A winning line from the start, or the proof that there is none. It is less work than a whole check.
    ///
    /// See [`Walkthrough`] for an example, and [`State::walkthrough_with`] for what a stop means.
    pub fn walkthrough_with(&self, budget: &Budget) -> Outcome<Walkthrough> {
        self.start().walkthrough_with(budget)
    }
}

impl State {
    /// [`walkthrough_with`](Self::walkthrough_with), within the default budget.
    pub fn walkthrough(&self) -> Outcome<Walkthrough> {
        self.walkthrough_with(&Budget::default())
    }

    /// A winning line from here: the shortest, unless [`Walkthrough::is_shortest`] says that it is not proved so.
    ///
    /// [`Outcome::Impossible`] proves that the game can no longer be won. A search that is stopped after it has found
    /// some win gives that win.
    ///
    /// ```
    /// use adventure::{Budget, Game};
    ///
    /// // `world` is the pantry of the front page.
    /// # let world: adventure::World = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/guide/pantry.toml")).parse()?;
    /// let mut game = Game::new(&world);
    /// game.command("go down");
    /// assert!(game.state().walkthrough_with(&Budget::default()).is_impossible());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn walkthrough_with(&self, budget: &Budget) -> Outcome<Walkthrough> {
        let mut meter = match meter_after_set_up(self.model(), budget) {
            Ok(meter) => meter,
            Err(reason) => return Outcome::Stopped { reason, partial: () },
        };
        let model = without_idle_routes(self.model());
        let analysis = Analysis::new(&model);
        let win = Outcome::from(first_win(&analysis, self.model().core(&self.cells), &mut meter));
        win.map(|shortener| shorten(&self.world, shortener, budget, &mut meter))
    }
}

fn check(world: &World, budget: &Budget, meter: &mut Meter) -> Report {
    let model = &*without_idle_routes(&world.0);
    let (analysis, start) = (Analysis::new(model), model.core(&model.initial));
    let win = Outcome::from(first_win(&analysis, start, meter));
    let dead_end = match &win {
        Outcome::Found(_) => find_dead_end(&analysis, start, meter),
        Outcome::Impossible => Ok(model.ending(start).is_none().then(Vec::new)),
        Outcome::Stopped { reason, .. } => Err(*reason),
    };
    let (unneeded, unneeded_stop) =
        if win.is_found() { find_unneeded(model, meter) } else { (Vec::new(), win.stop_reason()) };

    // A creature that is only for show may still set off a rule, so what is unreachable is asked of the whole world.
    let whole = Analysis::new(&world.0);
    let known: Vec<Move> = if let Outcome::Found(shortener) = &win { shortener.best.clone() } else { Vec::new() };
    let mut unreachable = find_unreachable(&whole, &known, COVERAGE_WORK, meter);
    let walkthrough = win.map(|shortener| shorten(world, shortener, budget, meter));
    let spent_its_allowance = unreachable.stop_reason == Some(StopReason::WorkLimit) && meter.poll().is_ok();
    if spent_its_allowance {
        let allowance = if is_limited(budget) { u64::MAX } else { 10 * COVERAGE_WORK };
        let again = find_unreachable(&whole, &known, allowance, meter);
        unreachable = match again.stop_reason {
            None => again,
            stop_reason => Unreachable { stop_reason, ..unreachable },
        };
    }
    Report {
        world: world.clone(),
        walkthrough,
        dead_end: Outcome::from(dead_end).map(|line| Walkthrough::new(world, line, 0)),
        unneeded,
        unneeded_stop,
        unreachable,
    }
}

/// The objects that are proved unneeded, and why there may be more.
fn find_unneeded(model: &Model, meter: &mut Meter) -> (Vec<ObjectId>, Option<StopReason>) {
    let (mut unneeded, mut stop) = (Vec::new(), None);
    for item in model.items().filter(|&item| model.objects[item].portable) {
        match is_unneeded(model, item, meter) {
            Ok(true) => unneeded.push(item),
            Ok(false) => {}
            // The search without the next object may fit in memory, though this one did not.
            Err(reason) => stop = Some(reason),
        }
    }
    (unneeded, stop)
}

/// Some winning line, shortened as far as is cheap.
fn first_win<'a>(analysis: &'a Analysis<'a>, start: &'a [Value], meter: &mut Meter) -> Search<Option<Shortener<'a>>> {
    let Some(line) = find_win(analysis, start, meter)? else { return Ok(None) };
    let mut shortener = Shortener::new(analysis, start, line);
    // A stop leaves a longer line, which still wins.
    _ = shortener.find_landmarks(meter).and_then(|()| shortener.improve(FIRST_BEAM, meter));
    Ok(Some(shortener))
}

/// Shortens a line as far as the budget allows. A stop leaves the best so far, and its bound.
fn shorten(world: &World, mut shortener: Shortener<'_>, budget: &Budget, meter: &mut Meter) -> Walkthrough {
    for width in LATER_BEAMS {
        if shortener.is_proved() || shortener.improve(width, meter).is_err() {
            break;
        }
    }
    let is_worth_going_on = |work: u64, gap: usize| {
        let may_finish = gap <= NEAR && (is_limited(budget) || work < NEAR_PROOF_WORK);
        work < PROOF_WORK || may_finish
    };
    _ = shortener.prove(meter, is_worth_going_on);
    Walkthrough::new(world, shortener.best, shortener.at_least)
}

fn is_limited(budget: &Budget) -> bool {
    budget.time_limit().is_some() || budget.work_limit().is_some()
}
