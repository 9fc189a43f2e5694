//! A search from its first pass to its last, and the iterators that present it.

use super::node::Node;
use super::pass::{Goal, Pass};
use super::widening::Widening;
use super::{Options, Statistics};
use crate::{Count, Domains, IntVar, Literal, Model, Solution, StopReason};
use rustc_hash::FxHashSet;
use search_support::meter::Meter;
use std::fmt;
use std::iter::FusedIterator;

/// What remembering a solution takes beside its values, in a table that doubles.
const BYTES_PER_GIVEN: usize = 80;

pub(super) struct Run {
    /// `None` if compiling the model failed or ran out of budget.
    pass: Option<Pass>,
    /// If some variables are too wide for one pass.
    widening: Option<Box<Widening>>,
    /// If the search could come upon a solution that counts as one it has given.
    given: Option<Given>,
    /// It shares its account with the pass's.
    meter: Meter,
    goal: Goal,
    /// The objective of the latest solution.
    best: Option<i64>,
    /// The effort of the earlier passes, and the solutions of all.
    earlier: Statistics,
    /// Once set, no solution follows; an error is reported once.
    end: Option<Result<(), StopReason>>,
    stopped: bool,
}

/// The values that the distinguishing variables had in the solutions so far.
struct Given {
    vars: Vec<IntVar>,
    values: FxHashSet<Box<[i64]>>,
}

impl Given {
    fn values_in(&self, store: &Domains) -> Box<[i64]> {
        self.vars.iter().map(|&var| store.min(var)).collect()
    }

    fn bytes_each(&self) -> usize {
        self.vars.len() * size_of::<i64>() + BYTES_PER_GIVEN
    }
}

impl Run {
    pub fn new(model: &Model, options: &Options, goal: Goal, meter: Meter) -> Self {
        let mut run = Self::without_pass(goal, meter);
        run.end = run.begin(model, options).err().map(Err);
        run
    }

    /// A search that ran out of budget before it began.
    pub fn stopped(reason: StopReason, goal: Goal, meter: Meter) -> Self {
        Self { end: Some(Err(reason)), ..Self::without_pass(goal, meter) }
    }

    fn without_pass(goal: Goal, meter: Meter) -> Self {
        let earlier = Statistics::default();
        Self { pass: None, widening: None, given: None, meter, goal, best: None, earlier, end: None, stopped: false }
    }

    fn begin(&mut self, model: &Model, options: &Options) -> Result<(), StopReason> {
        self.widening = Widening::new(model, options, self.goal, &mut self.meter)?.map(Box::new);
        self.meter.poll()?;
        // A pass gives each assignment of the distinguishing variables once only if it decides them first.
        if let Some(vars) = &options.distinguishing {
            let is_shown: FxHashSet<_> = vars.iter().collect();
            let mut first = options
                .branchings
                .iter()
                .flat_map(|branching| &branching.vars)
                .chain(options.hint.iter().map(|(var, _)| var));
            if self.widening.is_some() || first.any(|var| !is_shown.contains(var)) {
                self.given = Some(Given { vars: vars.clone(), values: FxHashSet::default() });
            }
        }
        if self.widening.is_none() {
            self.pass = Pass::new(model, options, self.goal, &self.meter)?;
        }
        Ok(())
    }

    /// Moves to the next solution, and shows it to `read`.
    fn next<T>(&mut self, read: impl FnOnce(&Node) -> T) -> Option<Result<T, StopReason>> {
        if self.end.is_none() {
            match (self.advance(), &mut self.pass) {
                (Ok(true), Some(pass)) => {
                    self.earlier.solutions += 1;
                    if let Goal::Least(var) | Goal::Greatest(var) = self.goal {
                        self.best = Some(pass.node.engine.store.min(var));
                    }
                    let result = read(&pass.node);
                    pass.leave_solution();
                    return Some(Ok(result));
                }
                (found, _) => self.end = Some(found.map(drop)),
            }
        }
        let reason = self.end.replace(Ok(()))?.err()?;
        self.stopped = true;
        Some(Err(reason))
    }

    /// Moves to a solution that was not given before, and says whether there is one.
    fn advance(&mut self) -> Result<bool, StopReason> {
        loop {
            if let Some(pass) = &mut self.pass {
                while pass.advance()? {
                    let store = &mut pass.node.engine.store;
                    let is_new = match &mut self.given {
                        Some(given) => {
                            pass.node.meter.spend(given.vars.len() as u64 / 16)?;
                            let is_new = given.values.insert(given.values_in(store));
                            if is_new && store.hold(given.bytes_each()).is_err() {
                                store.interruption()?;
                            }
                            is_new
                        }
                        None => self.goal != Goal::All || self.widening.as_ref().is_none_or(|w| !w.was_covered(store)),
                    };
                    if is_new {
                        return Ok(true);
                    }
                    pass.leave_solution();
                }
            }
            if !self.widen()? {
                return Ok(false);
            }
        }
    }

    /// Starts the next pass, and says whether there is one.
    fn widen(&mut self) -> Result<bool, StopReason> {
        let Some(widening) = &mut self.widening else { return Ok(false) };
        if let Some(pass) = self.pass.take() {
            self.earlier.add_effort(pass.statistics());
        }
        let was_given =
            self.given.as_ref().map(|given| |store: &Domains| given.values.contains(&given.values_in(store)));
        let was_given = was_given.as_ref().map(|test| test as &dyn Fn(&Domains) -> bool);
        widening.set_remembered_bytes(self.given.as_ref().map_or(0, |given| given.values.len() * given.bytes_each()));
        self.pass = widening.next_pass(self.best, was_given, &mut self.earlier, &mut self.meter)?;
        // The pass's own meter must see this one's work.
        self.meter.poll()?;
        Ok(self.pass.is_some())
    }

    pub fn statistics(&self) -> Statistics {
        let mut statistics = Statistics { work: self.meter.work(), ..self.earlier };
        if let Some(latest) = self.pass.as_ref().map(Pass::statistics) {
            statistics.add_effort(latest);
            statistics.work = statistics.work.max(latest.work);
        }
        statistics
    }

    pub fn count(&mut self) -> Count {
        let mut count = 0;
        loop {
            match self.next(|_| ()) {
                Some(Ok(())) => count += 1,
                Some(Err(reason)) => return Count::Stopped { reason, at_least: count },
                None => return Count::Exact(count),
            }
        }
    }

    /// A bound on `var` in all solutions that are yet to come.
    fn bound(&self, var: IntVar, is_upper: bool) -> Option<i64> {
        match (&self.widening, &self.pass) {
            (Some(widening), pass) if pass.is_none() || !widening.is_exact() => widening.bound(var, is_upper),
            (_, pass) => {
                let (min, max) = pass.as_ref()?.node.engine.store.root_bounds(var);
                Some(if is_upper { max } else { min })
            }
        }
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("goal", &self.goal).field("statistics", &self.statistics()).finish_non_exhaustive()
    }
}

/// Every solution, each once and found on demand. If the budget runs out, the last item is the reason.
#[derive(Debug)]
#[must_use]
pub struct Solutions(pub(super) Run);

impl Solutions {
    /// The effort so far.
    pub fn statistics(&self) -> Statistics {
        self.0.statistics()
    }

    /// The decisions that led to the latest solution, in order. In textbook search, they are all its assignments.
    pub fn decisions(&self) -> Vec<Literal> {
        self.0.pass.as_ref().map_or(Vec::new(), Pass::decisions)
    }
}

impl Iterator for Solutions {
    type Item = Result<Solution, StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.next(Node::solution)
    }
}

impl FusedIterator for Solutions {}

/// A solution, and the value of the objective in it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Scored {
    /// The value of the objective.
    pub objective: i64,
    /// The values of the variables.
    pub solution: Solution,
}

/// Solutions that each beat the one before. The last is optimal, unless a reason for stopping follows it.
#[derive(Debug)]
#[must_use]
pub struct Improvements {
    pub(super) run: Run,
    pub(super) objective: IntVar,
    /// The number of variables in the user's model, which may lack one for the objective.
    pub(super) variables: usize,
}

impl Improvements {
    /// The effort so far.
    pub fn statistics(&self) -> Statistics {
        self.run.statistics()
    }

    /// A value that no solution beats, as far as is proved; `None` if none is known, or there is no solution.
    pub fn bound(&self) -> Option<i64> {
        if self.run.end == Some(Ok(())) && !self.run.stopped {
            return self.run.best;
        }
        let is_greatest = matches!(self.run.goal, Goal::Greatest(_));
        let bound = self.run.bound(self.objective, is_greatest)?;
        Some(self.run.best.map_or(bound, |best| if is_greatest { best.max(bound) } else { best.min(bound) }))
    }
}

impl Iterator for Improvements {
    type Item = Result<Scored, StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        self.run.next(|node| {
            let mut solution = node.solution();
            let objective = solution.values[self.objective.index()];
            solution.values.truncate(self.variables);
            Scored { objective, solution }
        })
    }
}

impl FusedIterator for Improvements {}
