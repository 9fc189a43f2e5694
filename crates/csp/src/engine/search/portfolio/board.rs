//! What the workers share: the best solution, the proved bound, short clauses, and the account of their work.
//!
//! Invariant: the bound and every clause hold in each solution that beats the best one here. A worker posts a solution
//! before it requires a better one, so all that it learns afterwards is of that kind. Hence any worker that runs out of
//! solutions has a proof for all.

use crate::engine::aim::Aim;
use crate::engine::propagation::outbox::{Outbox, SharedClause};
use crate::engine::search::statistics::Statistics;
use crate::model::solution::Solution;
use search_support::meter::Meter;
use search_support::{CancelToken, StopReason};
use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

/// A worker that falls further behind than this misses the oldest clauses.
const KEPT_CLAUSES: usize = 1024;
pub(super) const CLAUSE_LOG_BYTES: usize = KEPT_CLAUSES * Outbox::CLAUSE_BYTES;

pub(super) struct Board {
    /// `None` if any solution will do.
    pub aim: Option<Aim>,
    /// Cancelled once the workers should stop.
    pub dismissal: CancelToken,
    notes: Mutex<Notes>,
    changed: Condvar,
    /// On the caller's budget. Behind a lock, so that the caller's progress callback sees the work only grow.
    meter: Mutex<Meter>,
}

#[derive(Default)]
pub(super) struct Notes {
    pub best: Option<Arc<Solution>>,
    /// How many solutions have been the best.
    pub improvements: u64,
    /// No solution that beats the best one beats this.
    pub bound: Option<i64>,
    /// By worker.
    pub efforts: Vec<Statistics>,
    pub running: usize,
    pub is_settled: bool,
    pub stop: Option<StopReason>,
    /// From the user's code in a worker, to be passed on to the caller.
    pub panic: Option<Box<dyn Any + Send>>,
    /// The latest clauses, each with the worker that learned it, and how many there have been in all.
    clauses: VecDeque<(usize, SharedClause)>,
    posted_clauses: usize,
}

impl Notes {
    pub fn post_clauses(&mut self, worker: usize, clauses: Vec<SharedClause>) {
        self.posted_clauses += clauses.len();
        for clause in clauses {
            if self.clauses.len() == KEPT_CLAUSES {
                self.clauses.pop_front();
            }
            self.clauses.push_back((worker, clause));
        }
    }

    /// The clauses of other workers that follow the first `read`, which then counts them too.
    pub fn read_clauses(&self, worker: usize, read: &mut usize) -> Vec<SharedClause> {
        let unread = self.posted_clauses - std::mem::replace(read, self.posted_clauses);
        let latest = self.clauses.iter().rev().take(unread);
        latest.filter(|(author, _)| *author != worker).map(|(_, clause)| Arc::clone(clause)).collect()
    }

    pub fn objective(&self, aim: Aim) -> Option<i64> {
        self.best.as_ref().map(|best| best.values[aim.var.index()])
    }
}

/// A panic is passed on through [`Notes::panic`], and leaves nothing here half done.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Board {
    pub fn new(aim: Option<Aim>, workers: usize, meter: Meter) -> Self {
        let notes = Notes { efforts: vec![Statistics::default(); workers], running: workers, ..Notes::default() };
        Self {
            aim,
            dismissal: CancelToken::new(),
            notes: Mutex::new(notes),
            changed: Condvar::new(),
            meter: Mutex::new(meter),
        }
    }

    pub fn notes(&self) -> MutexGuard<'_, Notes> {
        lock(&self.notes)
    }

    pub fn wait_until(&self, is_ready: impl Fn(&Notes) -> bool) -> MutexGuard<'_, Notes> {
        self.changed.wait_while(self.notes(), |notes| !is_ready(notes)).unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps `solution` if it is the best so far, and then returns its number among the improvements.
    pub fn post_solution(&self, solution: Solution) -> Option<u64> {
        let mut notes = self.notes();
        let beats = |best: &Arc<Solution>| {
            self.aim.is_some_and(|aim| aim.beats(solution.values[aim.var.index()], best.values[aim.var.index()]))
        };
        if !notes.best.as_ref().is_none_or(beats) {
            return None;
        }
        notes.best = Some(Arc::new(solution));
        notes.improvements += 1;
        self.changed.notify_all();
        Some(notes.improvements)
    }

    pub fn post_bound(&self, aim: Aim, bound: i64) {
        let mut notes = self.notes();
        if notes.bound.is_none_or(|known| aim.beats(known, bound)) {
            notes.bound = Some(bound);
            self.changed.notify_all();
        }
    }

    /// Charges `steps` to the caller's budget, and dismisses the workers if that has run out.
    pub fn charge(&self, steps: u64) {
        let mut meter = lock(&self.meter);
        if let Err(reason) = meter.spend(steps).and_then(|()| meter.poll()) {
            self.notes().stop = Some(reason);
            self.dismissal.cancel();
        }
    }

    pub fn work(&self) -> u64 {
        lock(&self.meter).work()
    }

    /// A worker's last act. One that has only run out of its own memory leaves the others to go on.
    pub fn leave(&self, end: std::thread::Result<Result<(), StopReason>>) {
        let mut notes = self.notes();
        match end {
            Ok(Ok(())) => notes.is_settled = true,
            Ok(Err(reason)) => notes.stop = notes.stop.or(Some(reason)),
            Err(panic) => notes.panic = Some(panic),
        }
        if notes.is_settled || notes.panic.is_some() {
            self.dismissal.cancel();
        }
        notes.running -= 1;
        self.changed.notify_all();
    }
}
