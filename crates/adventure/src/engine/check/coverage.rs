//! Finds the rooms, rules, endings and scores that never come up.
//!
//! The relaxation rules some out at once. The rest stay open until a survey around a known line meets them, or the set
//! of all reachable states shows that nothing does.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::planner::survey::Survey;
use crate::engine::check::relaxation::relaxed::{Relaxation, Scope};
use crate::engine::check::symbolic::space::StateSpace;
use crate::model::ids::{EndingId, RoomId, RuleId};
use crate::model::logic::{Cells, Condition, Test, Value};
use crate::model::parts::Award;
use crate::model::turn::Turn;
use itertools::chain;
use std::collections::BTreeSet;

/// The work of the survey.
const SURVEY_WORK: u64 = 1_000_000;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Target {
    Room(RoomId),
    Rule(RuleId),
    Ending(EndingId),
    /// An award, by its position.
    Score(usize),
}

pub(super) struct Coverage<'m> {
    analysis: &'m Analysis<'m>,
    start: &'m [Value],
    /// The targets that are proved never to come up, and those that are undecided.
    pub never: BTreeSet<Target>,
    open: BTreeSet<Target>,
    /// For each award, a condition that holds in some state just if it can be earned.
    signs: Vec<Condition>,
}

impl<'m> Coverage<'m> {
    pub fn new(analysis: &'m Analysis<'m>, start: &'m [Value]) -> Self {
        let model = analysis.model;
        let targets = chain!(
            model.rooms.ids().map(Target::Room),
            model.rules.ids().map(Target::Rule),
            model.endings.ids().map(Target::Ending),
            (0..model.awards.len()).map(Target::Score),
        );
        // Where the score is tested, earning an award may undo its own condition within the turn.
        let sign = |award: &Award| match model.reads_score {
            true => Condition::of((Test::AtLeast(award.earned, 1), true)),
            false => award.when.clone(),
        };
        let signs = model.awards.iter().map(sign).collect();
        let mut coverage = Self { analysis, start, signs, never: BTreeSet::new(), open: targets.collect() };
        coverage.strike(start, &[]);
        coverage
    }

    /// Takes the word of another search that there is no win.
    pub fn rule_out_wins(&mut self) {
        let endings = &self.analysis.model.endings;
        _ = self.rule_out(|target| Ok(matches!(target, Target::Ending(ending) if endings[ending].win)));
    }

    /// Leaves out targets that need not be decided.
    pub fn ignore(&mut self, is_ignored: impl Fn(Target) -> bool) {
        self.open.retain(|&target| !is_ignored(target));
    }

    /// Settles all that is quick to settle. `known` is any line of play.
    pub fn glance(&mut self, known: &[Turn], meter: &mut Meter) -> Search<()> {
        let (model, mut cells, mut fired) = (self.analysis.model, self.start.to_vec(), Vec::new());
        for &turn in known {
            model.play(&mut cells, turn, |rule| fired.push(rule));
            self.strike(&cells, &std::mem::take(&mut fired));
        }
        if self.open.is_empty() {
            return Ok(());
        }
        let mut relaxation = Relaxation::new(self.analysis, self.start, Scope::Everything, meter)?;
        relaxation.allows_a_win(self.start, meter)?;
        self.rule_out(|target| {
            Ok(!match target {
                Target::Room(room) => relaxation.enters(room),
                Target::Rule(rule) => relaxation.fires(rule),
                Target::Ending(ending) => relaxation.ends_with(ending),
                Target::Score(award) => relaxation.earns(award),
            })
        })?;
        drop(relaxation);
        meter.rationed(SURVEY_WORK, |meter| self.survey(known, meter)).map(drop)
    }

    fn survey(&mut self, known: &[Turn], meter: &mut Meter) -> Search<()> {
        let mut survey = Survey::new(self.analysis, None, self.start, known, meter)?;
        while !self.open.is_empty()
            && let Some(sighting) = survey.step(meter)?
        {
            self.strike(sighting.after, sighting.fired);
            meter.spend(self.open.range(Target::Score(0)..).count() as u64 / 8)?;
        }
        Ok(())
    }

    /// Settles the rest.
    pub fn complete(&mut self, meter: &mut Meter) -> Search<()> {
        if self.open.is_empty() {
            return Ok(());
        }
        let (mut space, signs) = (StateSpace::explore(self.analysis.model, self.start, meter)?, self.signs.clone());
        self.rule_out(|target| {
            Ok(!match target {
                Target::Room(room) => space.enters(room, meter)?,
                Target::Rule(rule) => space.fires(rule),
                Target::Ending(ending) => space.ends_with(ending, meter)?,
                Target::Score(award) => space.satisfies(&signs[award], meter)?,
            })
        })
    }

    fn rule_out(&mut self, mut is_impossible: impl FnMut(Target) -> Search<bool>) -> Search<()> {
        for target in self.open.clone() {
            if is_impossible(target)? {
                self.open.remove(&target);
                self.never.insert(target);
            }
        }
        Ok(())
    }

    /// Strikes off what a turn has met.
    fn strike(&mut self, cells: &[Value], fired: &[RuleId]) {
        let model = self.analysis.model;
        let is_earned =
            |target: &Target| matches!(*target, Target::Score(award) if model.holds(cells, &self.signs[award]));
        let scores: Vec<Target> = self.open.range(Target::Score(0)..).copied().filter(is_earned).collect();
        let state = chain([Target::Room(cells.room())], model.ending(cells).map(Target::Ending));
        chain!(state, fired.iter().copied().map(Target::Rule), scores).for_each(|target| _ = self.open.remove(&target));
    }
}
