//! The checker. Verdicts come from a reduced game, and lengths from the real one; docs/adventure.md has the argument.

mod analysis;
mod bound;
mod bridges;
mod coverage;
mod danger;
mod explore;
mod hope;
mod memory;
mod oracle;
mod reduce;
mod report;
mod shortest;
mod store;
mod trim;
mod variant;
mod verdicts;
mod zones;

pub use report::{Report, Unreachable, Walkthrough};

use crate::model::Value;
use crate::{Budget, Outcome, State, StopReason, World};
use analysis::Analysis;
use memory::meter_after_set_up;

use search_support::meter::Meter;
use shortest::Shortener;
use variant::without_idle_routes;

type Search<T> = Result<T, StopReason>;

const BEAM_WIDTHS: [usize; 3] = [4, 32, 256];
/// The steps spent on proving a length; and on a proof that is near, unless the budget has a limit of its own.
const PROOF_WORK: u64 = 4_000_000;
const NEAR_PROOF_WORK: u64 = 10_000_000;
/// A proof is near if the bounds are this many moves apart.
const NEAR: usize = 6;
/// The steps spent on what is unreachable before the shortest walkthrough has had its turn.
const COVERAGE_WORK: u64 = 2_000_000;

fn is_limited(budget: &Budget) -> bool {
    budget.time_limit().is_some() || budget.work_limit().is_some()
}

/// Shortens a line as far as the budget allows. A stop leaves the best so far, and its bound.
fn polish(world: &World, mut shortener: Shortener<'_>, budget: &Budget, meter: &mut Meter) -> Walkthrough {
    _ = BEAM_WIDTHS[1..].iter().try_for_each(|&width| {
        if shortener.is_proved() { Ok(()) } else { shortener.beam(width, meter).and_then(|()| shortener.trim(meter)) }
    });
    _ = shortener
        .prove(meter, |work, gap| work < PROOF_WORK || gap <= NEAR && (is_limited(budget) || work < NEAR_PROOF_WORK));
    Walkthrough::new(world, shortener.best, shortener.at_least)
}

fn first_win<'a>(
    analysis: &'a Analysis<'a>,
    start: &'a [Value],
    meter: &mut Meter,
) -> Result<Option<Shortener<'a>>, StopReason> {
    let line = verdicts::win(analysis, start, meter)?;
    Ok(line.map(|line| {
        let mut shortener = Shortener::new(analysis, start, line);
        _ = shortener
            .find_landmarks(meter)
            .and_then(|()| shortener.beam(BEAM_WIDTHS[0], meter))
            .and_then(|()| shortener.trim(meter));
        shortener
    }))
}

impl State {
    /// A winning line from here: the shortest, unless [`Walkthrough::is_shortest`] says that it is not proved so.
    pub fn walkthrough_with(&self, budget: &Budget) -> Outcome<Walkthrough> {
        let mut meter = match meter_after_set_up(self.model(), budget) {
            Ok(meter) => meter,
            Err(reason) => return Outcome::Stopped { reason, partial: () },
        };
        let model = without_idle_routes(self.model());
        let analysis = Analysis::new(&model);
        let win = Outcome::from(first_win(&analysis, self.model().core(&self.cells), &mut meter));
        win.map(|shortener| polish(&self.world, shortener, budget, &mut meter))
    }
}

impl World {
    /// A winning line from the start, within the default budget.
    pub fn walkthrough(&self) -> Outcome<Walkthrough> {
        self.walkthrough_with(&Budget::default())
    }

    /// A winning line from the start.
    pub fn walkthrough_with(&self, budget: &Budget) -> Outcome<Walkthrough> {
        self.start().walkthrough_with(budget)
    }

    /// Every verdict, within the default budget.
    pub fn check(&self) -> Report {
        self.check_with(&Budget::default())
    }

    /// Every verdict. The budget goes first to a win, then to dead ends, unneeded objects, the shortest walkthrough and
    /// what is unreachable. Without a time or work limit, the last two stop at an allowance of their own.
    pub fn check_with(&self, budget: &Budget) -> Report {
        let meter = &mut match meter_after_set_up(&self.0, budget) {
            Ok(meter) => meter,
            Err(reason) => return Report::undecided(self, reason),
        };
        let model = &*without_idle_routes(&self.0);
        let (analysis, start) = (Analysis::new(model), model.core(&model.initial));
        let win = Outcome::from(first_win(&analysis, start, meter));
        let dead_end = match &win {
            Outcome::Found(_) => verdicts::dead_end(&analysis, start, meter),
            Outcome::Impossible => Ok(model.ending(start).is_none().then(Vec::new)),
            Outcome::Stopped { reason, .. } => Err(*reason),
        };

        let (mut unneeded, mut unneeded_stop) = (Vec::new(), win.stop_reason());
        for item in model.items().filter(|&item| win.is_found() && model.objects[item].portable) {
            match verdicts::is_unneeded(model, item, meter) {
                Ok(is_unneeded) => unneeded.extend(is_unneeded.then_some(item)),
                Err(reason) => unneeded_stop = Some(reason),
            }
        }

        let (whole, known) =
            (Analysis::new(&self.0), if let Outcome::Found(it) = &win { it.best.clone() } else { Vec::new() });
        let mut unreachable = coverage::unreachable(&whole, &known, COVERAGE_WORK, meter);
        let walkthrough = win.map(|shortener| polish(self, shortener, budget, meter));
        if unreachable.stop_reason == Some(StopReason::WorkLimit) && meter.poll().is_ok() {
            let allowance = if is_limited(budget) { u64::MAX } else { 10 * COVERAGE_WORK };
            let again = coverage::unreachable(&whole, &known, allowance, meter);
            unreachable = if again.stop_reason.is_none() {
                again
            } else {
                Unreachable { stop_reason: again.stop_reason, ..unreachable }
            };
        }
        Report {
            world: self.clone(),
            walkthrough,
            dead_end: Outcome::from(dead_end).map(|line| Walkthrough::new(self, line, 0)),
            unneeded,
            unneeded_stop,
            unreachable,
        }
    }
}
