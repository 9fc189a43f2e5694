//! Compiles the constraints on tasks.

use crate::engine::compile::compiler::Compiler;
use crate::engine::filters::cumulative::Timetable;
use crate::engine::filters::edge_finding::EdgeFinding;
use crate::engine::filters::filter::Condition;
use crate::engine::filters::hull::{Candidate, Hull};
use crate::engine::filters::schedule::TaskVars;
use crate::model::expr::{Comparison, Guard};
use crate::model::store::trail::Conflict;
use crate::model::task::Task;
use crate::model::variable::{BoolVar, IntVar, Literal, Operand};
use itertools::Itertools;

/// The most tasks of a disjunctive constraint for which each pair gets a variable that says which comes first.
const ORDERED_TASKS: usize = 100;
/// The most for which edge finding is worth its quadratic time.
const EDGE_FINDING_TASKS: usize = 1000;

/// `first` ends when `second` starts, or sooner.
pub(super) fn precedence(first: &TaskVars, second: &TaskVars) -> Comparison {
    (first.start + first.duration).at_most(second.start)
}

impl Compiler {
    pub fn task_vars(&mut self, task: &Task) -> Result<TaskVars, Conflict> {
        let (start, duration, usage) = (self.var(task.start)?, self.var(task.duration)?, self.var(task.usage)?);
        let presence = Condition(task.presence.filter(|&literal| !self.store.is_true(literal)));
        Ok(TaskVars { start, duration, usage, presence })
    }

    /// The tasks of a resource, without those that are absent from the start.
    pub fn tasks(&mut self, tasks: &[Task]) -> Result<Vec<TaskVars>, Conflict> {
        let mut possible = Vec::with_capacity(tasks.len());
        for task in tasks {
            let vars = self.task_vars(task)?;
            self.store.set_min(vars.duration, 0)?;
            self.store.set_min(vars.usage, 0)?;
            if !task.presence.is_some_and(|literal| self.store.is_false(literal)) {
                possible.push(vars);
            }
        }
        Ok(possible)
    }

    /// A few tasks get an order for each pair, on which learning can branch. Otherwise they share a resource of size 1.
    pub fn disjunctive(&mut self, tasks: &[Task]) -> Result<(), Conflict> {
        let mut tasks = self.tasks(tasks)?;
        tasks.retain(|task| self.store.max(task.duration) > 0);
        if tasks.len() <= ORDERED_TASKS && tasks.iter().all(|task| self.store.min(task.duration) > 0) {
            for (at, a) in tasks.iter().enumerate() {
                tasks[at + 1..].iter().try_for_each(|b| self.order(a, b))?;
            }
        } else {
            let capacity = self.var(1.into())?;
            self.add(Timetable::new(tasks.clone(), capacity))?;
        }
        if (3..=EDGE_FINDING_TASKS).contains(&tasks.len()) {
            self.add(EdgeFinding::new(tasks))?;
        }
        Ok(())
    }

    pub fn boolean(&mut self) -> Result<Literal, Conflict> {
        Ok(BoolVar(self.variable(&(0..=1).into())?).into())
    }

    /// One of two tasks comes first, if both are present.
    ///
    /// Optional tasks need a variable for each order, since both are false when a task is absent. When the bounds rule
    /// out both orders, the clause makes one task absent as soon as the other is present.
    fn order(&mut self, a: &TaskVars, b: &TaskVars) -> Result<(), Conflict> {
        let presences = || a.presence.0.into_iter().chain(b.presence.0);
        let is_optional = presences().next().is_some();
        let a_first = self.boolean()?;
        let b_first = if is_optional { self.boolean()? } else { !a_first };
        self.comparison(&precedence(a, b), Guard::When(a_first))?;
        self.comparison(&precedence(b, a), Guard::When(b_first))?;
        if is_optional {
            self.clauses.add(presences().map(|present| !present).chain([a_first, b_first]), &mut self.store)?;
            self.clauses.add([!a_first, !b_first], &mut self.store)?;
            for (present, first) in presences().cartesian_product([a_first, b_first]) {
                self.clauses.add([!first, present], &mut self.store)?;
            }
        }
        Ok(())
    }

    pub fn alternative(&mut self, task: &Task, options: &[Task]) -> Result<(), Conflict> {
        let always = self.var(1.into())?.is_at_least(1);
        let present = task.presence.unwrap_or(always);
        let chosen = options.iter().map(|option| option.presence.unwrap_or(always)).collect_vec();
        self.exactly_one(&chosen.iter().copied().chain([!present]).collect_vec())?;
        let parts: [fn(&Task) -> Operand; 2] = [|task| task.start, |task| task.duration];
        for part in parts {
            let result = self.var(part(task))?;
            let vars = self.vars(&options.iter().map(part).collect_vec())?;
            let candidates = chosen.iter().zip(vars).map(|(&chosen, var)| Candidate { chosen, var });
            self.equal_to_chosen(present, result, candidates.collect())?;
        }
        Ok(())
    }

    /// `result` equals the chosen option, of which there is one if `condition` holds.
    fn equal_to_chosen(&mut self, condition: Literal, result: IntVar, options: Vec<Candidate>) -> Result<(), Conflict> {
        if options.iter().all(|option| option.var == result) {
            return Ok(());
        }
        for option in &options {
            self.comparison(&result.equals(option.var), Guard::When(option.chosen))?;
        }
        self.add(Hull { condition, result, options })
    }
}
