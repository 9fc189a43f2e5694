//! One search of a portfolio, which trades with the others at each restart.
//!
//! It takes over another's solution by searching for just those values. So the solution arrives as its own would, with
//! values for the variables that compiling added, and its neighbourhoods start from there.
//!
//! Invariant: it reads the bound and the clauses only once it has taken over the best solution, which they may exclude.

use crate::engine::propagation::halt::{Halt, unless_conflict, unless_interrupted};
use crate::engine::propagation::outbox::{Outbox, SharedClause};
use crate::engine::search::learning::Step;
use crate::engine::search::node::Node;
use crate::engine::search::options::Options;
use crate::engine::search::pass::{Goal, Pass};
use crate::engine::search::portfolio::board::Board;
use crate::model::problem::Model;
use crate::model::variable::Literal;
use search_support::meter::Meter;
use search_support::{Budget, StopReason};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub(super) struct Worker {
    index: usize,
    board: Arc<Board>,
    /// The number of the latest improvement that it has found or taken over.
    known_improvement: u64,
    /// Whether its last episode only took over a solution.
    has_just_followed: bool,
    read_clauses: usize,
}

impl Worker {
    pub fn new(index: usize, board: Arc<Board>) -> Self {
        Self { index, board, known_improvement: 0, has_just_followed: false, read_clauses: 0 }
    }

    /// Searches until the question is settled. `share` is its part of the budget.
    pub fn run(mut self, model: &Model, options: &Options, goal: Goal, share: &Budget) -> Result<(), StopReason> {
        // It has an account of its own, since a search divides its time by counting its own work. Each look at that
        // account passes the work on to the caller's.
        let (board, charged) = (Arc::clone(&self.board), AtomicU64::new(0));
        let charge = Arc::new(move |work: u64| board.charge(work - charged.swap(work, Ordering::Relaxed)));
        let on_look = Arc::clone(&charge);
        let budget = share.clone().with_cancel(self.board.dismissal.clone()).with_progress(move |progress| {
            on_look(progress.work);
            ControlFlow::Continue(())
        });
        let meter = Meter::new(&budget);
        let end = self.compile_and_search(model, options, goal, &meter);
        charge(meter.work());
        end
    }

    fn compile_and_search(
        &mut self,
        model: &Model,
        options: &Options,
        goal: Goal,
        meter: &Meter,
    ) -> Result<(), StopReason> {
        // The caller may have cancelled already.
        self.board.charge(0);
        let Some(mut pass) = Pass::new(model, options, goal, meter)? else { return Ok(()) };
        pass.node.engine.clauses.outbox = Some(Outbox::new(model.domains.len()));
        let end = if pass.is_refuted() { Ok(()) } else { self.search(&mut pass) };
        self.board.notes().efforts[self.index] = pass.statistics();
        end
    }

    fn search(&mut self, pass: &mut Pass) -> Result<(), StopReason> {
        // A new pass stands at level 0, as after a restart.
        let mut step = Step::Restart;
        loop {
            match step {
                Step::Exhausted => return Ok(()),
                Step::Restart => {
                    self.publish(pass);
                    if unless_conflict(self.catch_up(pass))?.is_none() {
                        return Ok(());
                    }
                }
                Step::Solution => {
                    if let Some(improvement) = self.board.post_solution(pass.node.solution()) {
                        self.known_improvement = improvement;
                    }
                    if self.board.aim.is_none() {
                        return Ok(());
                    }
                    pass.leave_solution();
                }
            }
            step = pass.step()?;
        }
    }

    fn publish(&self, pass: &mut Pass) {
        if let Some(aim) = self.board.aim {
            self.board.post_bound(aim, aim.better_end(pass.node.engine.store.bounds(aim.var)));
        }
        let clauses = pass.node.engine.clauses.outbox.as_mut().map_or(Vec::new(), Outbox::take);
        let mut notes = self.board.notes();
        notes.post_clauses(self.index, clauses);
        notes.efforts[self.index] = pass.statistics();
    }

    /// Takes over a better solution if there is one, and otherwise what the others have proved.
    fn catch_up(&mut self, pass: &mut Pass) -> Result<(), Halt> {
        let has_just_followed = std::mem::take(&mut self.has_just_followed);
        let notes = self.board.notes();
        if let Some(best) = notes.best.clone().filter(|_| notes.improvements > self.known_improvement) {
            // Otherwise another's stream of small gains would leave it no time for a large one.
            if has_just_followed {
                return Ok(());
            }
            (self.known_improvement, self.has_just_followed) = (notes.improvements, true);
            drop(notes);
            pass.try_next(best.iter().map(|(var, value)| var.is(value)).collect());
            return Ok(());
        }
        let clauses = notes.read_clauses(self.index, &mut self.read_clauses);
        let mut bounds = Vec::new();
        if let Some(aim) = self.board.aim {
            bounds.extend(notes.objective(aim).map(|best| aim.better_than(best)));
            bounds.extend(notes.bound.map(|bound| !aim.better_than(bound)));
        }
        drop(notes);
        import(&bounds, &clauses, &mut pass.node)
    }
}

/// At level 0.
fn import(bounds: &[Literal], clauses: &[SharedClause], node: &mut Node) -> Result<(), Halt> {
    bounds.iter().try_for_each(|&bound| node.engine.store.enforce(bound))?;
    for clause in clauses {
        node.meter.spend(clause.len() as u64)?;
        let added = node.engine.clauses.add(clause.iter().copied(), &mut node.engine.store);
        unless_interrupted(added, &mut node.engine.store)?;
    }
    node.settle()
}
