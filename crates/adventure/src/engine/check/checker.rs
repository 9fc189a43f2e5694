//! The order in which the checker's searches share one budget.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::census::Census;
use crate::engine::check::coverage::{Coverage, Target};
use crate::engine::check::dead_ends::find_dead_ends;
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::outcomes::{changed_cells, states_along};
use crate::engine::check::reasons::{Explainer, needs_of};
use crate::engine::check::relaxation::relaxed::{Relaxation, Scope};
use crate::engine::check::report::{DeadEnd, Report, Standstill, Unreachable};
use crate::engine::check::shortest::shortener::Shortener;
use crate::engine::check::slice::slice;
use crate::engine::check::variant::without_idle_chances;
use crate::engine::check::walkthrough::Walkthrough;
use crate::engine::check::win::{find_win, is_unneeded};
use crate::model::ids::ObjectId;
use crate::model::logic::{Cells, Value};
use crate::model::moves::Move;
use crate::model::state::State;
use crate::model::turn::Turn;
use crate::model::world::World;
use itertools::izip;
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
/// The steps spent on finding a win, on what is unreachable, and on all unneeded objects together, unless the budget has
/// a limit of its own.
const WIN_WORK: u64 = 300_000_000;
const COVERAGE_WORK: u64 = 5_000_000;
const UNNEEDED_WORK: u64 = 30_000_000;
/// The steps that each object gets before any gets more.
const FIRST_UNNEEDED_WORK: u64 = 500_000;

pub(super) fn walk_through(state: &State, shortening_work: u64, budget: &Budget) -> Search<Option<Walkthrough>> {
    let mut meter = Meter::after_set_up(state.model(), budget)?;
    let sliced = slice(state.model(), &mut meter)?;
    let (analysis, start) = (Analysis::new(&sliced), sliced.core(&state.cells));
    let mut checker =
        Checker { world: &state.world, analysis: &analysis, start, meter, is_limited: is_limited(budget) };
    let Some(line) = checker.find_win(&mut Census::new(&sliced))? else { return Ok(None) };
    checker.meter.allow_only(shortening_work);
    let shortener = checker.tidy_up(line);
    Ok(Some(checker.shorten(shortener)))
}

pub(super) fn check(world: &World, known: Option<&Walkthrough>, budget: &Budget) -> Search<Report> {
    let mut meter = Meter::after_set_up(&world.0, budget)?;
    let sliced = slice(&world.0, &mut meter)?;
    let (analysis, start) = (Analysis::new(&sliced), sliced.opening_cells());
    let mut checker = Checker { world, analysis: &analysis, start: &start, meter, is_limited: is_limited(budget) };

    let mut census = Census::new(&sliced);
    let win = match known.map(|known| checker.carry_over(known)) {
        Some(line) if states_along(&sliced, &start, &line).last().is_some_and(|cells| sliced.is_won(&cells)) => {
            Ok(Some(line))
        }
        _ => checker.find_win(&mut census),
    };
    let mut report = Report::undecided(world, StopReason::WorkLimit);
    match win {
        Ok(Some(line)) => checker.check_winnable(line, &mut report),
        Ok(None) => checker.check_unwinnable(&mut report),
        Err(reason) => {
            report = Report { standstill: Some(checker.standstill(&census)), ..Report::undecided(world, reason) };
            report.unreachable = checker.find_unreachable(&report.walkthrough);
        }
    }
    Ok(report)
}

fn is_limited(budget: &Budget) -> bool {
    budget.time_limit().is_some() || budget.work_limit().is_some()
}

/// One run of the checker.
struct Checker<'m> {
    world: &'m World,
    /// Of the sliced world.
    analysis: &'m Analysis<'m>,
    start: &'m [Value],
    meter: Meter,
    /// Whether the budget limits time or work.
    is_limited: bool,
}

impl<'m> Checker<'m> {
    fn line(&self, turns: &[Turn]) -> Walkthrough {
        Walkthrough::of_turns(self.world, self.analysis.model, self.start, turns)
    }

    /// A line of the whole world in the sliced one. A move that was sliced away may still have let a turn pass.
    fn carry_over(&self, known: &Walkthrough) -> Vec<Turn> {
        let (whole, sliced) = (&*self.world.0, self.analysis.model);
        let (mut cells, mut next, mut line) = (self.start.to_vec(), Vec::new(), Vec::new());
        let turns = known.turns(whole, self.start);
        let real_states = states_along(whole, self.start, &turns).skip(1);
        for (turn, lucky, real) in izip!(&turns, known.luck(), real_states) {
            let tries = [turn.action, Move::Wait].map(|action| sliced.turn_with_luck(&cells, action, lucky));
            let does_the_same = |&turn: &Turn| {
                sliced.advance(&cells, turn, &mut next)
                    && changed_cells(&cells, &next).all(|cell| next.at(cell) == real.at(cell))
            };
            if let Some(turn) = tries.into_iter().find(does_the_same) {
                std::mem::swap(&mut cells, &mut next);
                line.push(turn);
            }
        }
        line
    }

    /// The steps for a search that no verdict on fairness waits for.
    fn allowance(&self, steps: u64) -> u64 {
        if self.is_limited { u64::MAX } else { steps }
    }

    fn find_win(&mut self, census: &mut Census) -> Search<Option<Vec<Turn>>> {
        let search = |meter: &mut Meter| find_win(self.analysis, self.start, census, meter);
        let steps = self.allowance(WIN_WORK);
        self.meter.rationed(steps, search)?.ok_or(StopReason::WorkLimit)
    }

    fn check_winnable(&mut self, line: Vec<Turn>, report: &mut Report) {
        let shortener = self.tidy_up(line);
        self.find_dead_ends(&shortener.best, report);
        (report.unneeded, report.unneeded_stop) = self.find_unneeded(&shortener.best);
        report.walkthrough = Outcome::Found(self.shorten(shortener));
        report.unreachable = self.find_unreachable(&report.walkthrough);
    }

    /// The start is then a dead end itself, unless the game has already ended there.
    fn check_unwinnable(&mut self, report: &mut Report) {
        let model = self.analysis.model;
        let is_intended = model.is_marked_as_dead_end(self.start);
        let at_once = DeadEnd { line: self.line(&[]), reason: "no line of play wins".into(), is_intended };
        report.set_dead_ends(model.ending(self.start).is_none().then_some(at_once).into_iter().collect(), None);
        (report.walkthrough, report.unneeded_stop) = (Outcome::Impossible, None);
        report.unreachable = self.find_unreachable(&report.walkthrough);
    }

    /// Shortens the first win as far as is cheap. A stop leaves a longer line, which still wins.
    fn tidy_up(&mut self, line: Vec<Turn>) -> Shortener<'m> {
        let mut shortener = Shortener::new(self.analysis, self.start, line);
        _ = shortener.find_landmarks(&mut self.meter).and_then(|()| shortener.improve(FIRST_BEAM, &mut self.meter));
        shortener
    }

    /// Shortens a line as far as the budget allows. A stop leaves the best so far, and its bound.
    fn shorten(&mut self, mut shortener: Shortener<'_>) -> Walkthrough {
        for width in LATER_BEAMS {
            if shortener.is_proved() || shortener.improve(width, &mut self.meter).is_err() {
                break;
            }
        }
        let near_proof_work = self.allowance(NEAR_PROOF_WORK);
        _ = shortener.prove(&mut self.meter, |work, gap| work < PROOF_WORK || gap <= NEAR && work < near_proof_work);
        self.line(&shortener.best).with_lower_bound(shortener.at_least)
    }

    fn find_dead_ends(&mut self, win: &[Turn], report: &mut Report) {
        let mut census = Census::new(self.analysis.model);
        let (downfalls, stop) = find_dead_ends(self.analysis, self.start, win, &mut census, &mut self.meter);
        report.standstill = stop.map(|_| self.standstill(&census));
        let mut dead_ends = Vec::new();
        if !downfalls.is_empty() {
            let relaxation = Relaxation::new(self.analysis, self.start, Scope::Everything, &mut self.meter).ok();
            let needs = needs_of(self.analysis.model, self.start, win);
            let mut explainer = Explainer { model: &self.world.0, relaxation, needs };
            for downfall in &downfalls {
                let reason = explainer.reason(&downfall.blame, &mut self.meter);
                dead_ends.push(DeadEnd { line: self.line(&downfall.line), reason, is_intended: downfall.is_intended });
            }
        }
        report.set_dead_ends(dead_ends, stop);
    }

    /// The objects that are proved unneeded, and why there may be more. Each gets a little work before any gets more.
    fn find_unneeded(&mut self, win: &[Turn]) -> (Vec<ObjectId>, Option<StopReason>) {
        let model = self.analysis.model;
        let mut open: Vec<ObjectId> = model.items().filter(|&item| model.objects[item].portable).collect();
        let (mut unneeded, mut stop, mut ration) = (Vec::new(), None, FIRST_UNNEEDED_WORK);
        let finished = self.meter.rationed(self.allowance(UNNEEDED_WORK), |meter| {
            while !open.is_empty() {
                for item in std::mem::take(&mut open) {
                    match meter.rationed(ration, |meter| is_unneeded(model, item, win, meter)) {
                        Ok(Some(is_spare)) => unneeded.extend(is_spare.then_some(item)),
                        Ok(None) => open.push(item),
                        // The search without the next object may fit in memory, though this one did not.
                        Err(StopReason::MemoryLimit) => stop = Some(StopReason::MemoryLimit),
                        Err(reason) => return Err(reason),
                    }
                }
                ration = ration.saturating_mul(8);
            }
            Ok(())
        });
        unneeded.sort_unstable();
        (unneeded, stop_of(finished).or(stop))
    }

    /// A rule that only says something never affects an ending, so this is asked of the whole world.
    fn find_unreachable(&mut self, win: &Outcome<Walkthrough>) -> Unreachable {
        let (model, whole) = (&*self.world.0, without_idle_chances(&self.world.0));
        let analysis = Analysis::new(&whole);
        let mut coverage = Coverage::new(&analysis, self.start);
        coverage.ignore(|target| matches!(target, Target::Rule(rule) if model.rules[rule].is_implied));
        if win.is_impossible() {
            coverage.rule_out_wins();
        }
        let known = win.as_ref().found().map_or(Vec::new(), |line| line.turns(&whole, self.start));
        let finished = self.meter.rationed(self.allowance(COVERAGE_WORK), |meter| {
            coverage.glance(&known, meter)?;
            coverage.complete(meter)
        });
        let mut unreachable = Unreachable { stop_reason: stop_of(finished), ..Unreachable::default() };
        for target in coverage.never {
            match target {
                Target::Room(room) => unreachable.rooms.push(room),
                Target::Rule(rule) => unreachable.rules.push(rule),
                Target::Ending(ending) => unreachable.endings.push(ending),
                Target::Score(award) => {
                    let key = &model.variables[model.awards[award].earned].key;
                    unreachable.scores.extend(key.strip_prefix("score ").map(String::from));
                }
            }
        }
        unreachable
    }

    fn standstill(&self, census: &Census) -> Standstill {
        Standstill {
            states: census.states,
            nearest: census.nearest.as_ref().map(|(line, _)| self.line(line)),
            busiest: census.busiest(self.analysis.model),
        }
    }
}

/// Why a task with a ration is not finished.
fn stop_of(result: Search<Option<()>>) -> Option<StopReason> {
    result.and_then(|finished| finished.ok_or(StopReason::WorkLimit)).err()
}
