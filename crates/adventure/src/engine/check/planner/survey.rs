//! A look at all that lies near a line of play.
//!
//! It searches breadth first from every state of the line at once, and follows only states of width 1 or 2, so it ends soon. It thus
//! tries each thing that a player can do to one or two objects, at each stage of the game. From the line itself it also
//! waits for as long as anything changes.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::outcomes::{Outcomes, states_along};
use crate::engine::check::planner::novelty::{Novelty, Timers, Width};
use crate::engine::check::relaxation::relaxed::Relaxation;
use crate::engine::check::store::{Link, ROOT, Share, StateId, Store};
use crate::model::ids::RuleId;
use crate::model::logic::Value;
use crate::model::moves::Move;
use crate::model::turn::Turn;
use std::collections::VecDeque;

/// Which of a state's moves are to be tried.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Task {
    All,
    /// All, and then waiting on and on.
    AllAndWaiting,
    Waiting,
}

/// A turn that the survey has played.
pub(in crate::engine::check) struct Sighting<'s> {
    pub before: &'s [Value],
    pub after: &'s [Value],
    pub fired: &'s [RuleId],
    /// Whether the state is new, is no ending, and has no relaxed plan. It is then not followed.
    pub is_hopeless: bool,
    /// Whether the player has done nothing but wait since leaving the line.
    pub is_waiting: bool,
}

pub(in crate::engine::check) struct Survey<'m> {
    analysis: &'m Analysis<'m>,
    /// Without one, no state is hopeless.
    relaxation: Option<Relaxation<'m>>,
    store: Store,
    queue: VecDeque<(StateId, Task)>,
    /// The last state reached by doing nothing but wait from the start.
    first_wait: StateId,
    timers: Timers,
    novelty: Novelty,
    outcomes: Outcomes<'m>,
    /// The state being expanded with the last turn from it, and its moves that are left.
    link: Link,
    task: Task,
    moves: Vec<Move>,
    /// That state and its successor, with the timers blurred.
    before: Vec<Value>,
    after: Vec<Value>,
}

impl<'m> Survey<'m> {
    pub fn new(
        analysis: &'m Analysis<'m>,
        relaxation: Option<Relaxation<'m>>,
        start: &[Value],
        line: &[Turn],
        meter: &mut Meter,
    ) -> Search<Self> {
        let model = analysis.model;
        let mut survey = Self {
            analysis,
            relaxation,
            store: Store::new(start.len(), Share::Half, meter),
            queue: VecDeque::new(),
            first_wait: ROOT,
            timers: Timers::new(model),
            novelty: Novelty::new(start, meter),
            outcomes: Outcomes::new(model, analysis.move_cost),
            link: Link { from: ROOT, turn: Move::Wait.into() },
            task: Task::All,
            moves: Vec::new(),
            before: Vec::new(),
            after: Vec::new(),
        };
        let mut link = None;
        for (index, cells) in states_along(model, start, line).enumerate() {
            meter.spend(analysis.move_cost)?;
            let (node, is_new) = survey.store.insert(&cells, link)?;
            if is_new && model.ending(&cells).is_none() {
                survey.queue.push_back((node, Task::AllAndWaiting));
            }
            link = line.get(index).map(|&turn| Link { from: node, turn });
        }
        Ok(survey)
    }

    /// The next turn that is not refused, or `None` once nothing new is left.
    pub fn step(&mut self, meter: &mut Meter) -> Search<Option<Sighting<'_>>> {
        loop {
            if let Some(turn) = self.outcomes.next(self.store.get(self.link.from), meter)? {
                self.link.turn = turn;
                return self.sight(meter).map(Some);
            } else if let Some(action) = self.moves.pop() {
                self.outcomes.begin(action, 1);
            } else if let Some((node, task)) = self.queue.pop_front() {
                self.take_up(node, task, meter)?;
            } else {
                return Ok(None);
            }
        }
    }

    fn take_up(&mut self, node: StateId, task: Task, meter: &mut Meter) -> Search<()> {
        (self.link.from, self.task) = (node, task);
        let cells = self.store.get(node);
        self.timers.blur(cells, &mut self.before);
        if task == Task::Waiting {
            self.outcomes.begin(Move::Wait, 0);
        } else {
            self.analysis.list_moves(cells, &mut self.moves, meter)?;
            self.moves.reverse();
        }
        Ok(())
    }

    fn sight(&mut self, meter: &mut Meter) -> Search<Sighting<'_>> {
        self.timers.blur(&self.outcomes.cells, &mut self.after);
        let is_novel = self.novelty.note(0, &self.before, &self.after) != Width::Greater;
        meter.spend(self.novelty.cost())?;
        let is_waiting = self.task != Task::All && self.link.turn == Move::Wait.into() && !self.timers.is_empty();
        let is_hopeless = (is_novel || is_waiting) && self.follow(is_novel, is_waiting, meter)?;
        let (before, Outcomes { cells, fired, .. }) = (self.store.get(self.link.from), &self.outcomes);
        Ok(Sighting { before, after: cells, fired, is_hopeless, is_waiting })
    }

    /// Queues the state just reached if it is new and goes on, and says whether it is hopeless instead.
    fn follow(&mut self, is_novel: bool, is_waiting: bool, meter: &mut Meter) -> Search<bool> {
        let (node, is_new) = self.store.insert(&self.outcomes.cells, Some(self.link))?;
        if is_new && self.analysis.model.ending(&self.outcomes.cells).is_none() {
            if let Some(relaxation) = &mut self.relaxation
                && !relaxation.allows_a_win(&self.outcomes.cells, meter)?
            {
                return Ok(true);
            }
            self.queue.extend(is_novel.then_some((node, Task::All)));
            if is_waiting {
                // The wait from the start is seen through first, however much else there is to try.
                let is_first = self.link.from == self.first_wait;
                self.first_wait = if is_first { node } else { self.first_wait };
                self.queue.insert(if is_first { 0 } else { self.queue.len() }, (node, Task::Waiting));
            }
        }
        Ok(false)
    }

    /// The turns from the start up to the last that was sighted.
    pub fn line(&self) -> Vec<Turn> {
        self.store.path_through(self.link)
    }
}
