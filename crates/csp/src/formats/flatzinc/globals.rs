//! The global constraints that `minizinc/library` declares.

use crate::formats::flatzinc::arguments::Arguments;
use crate::formats::flatzinc::error::Cause;
use crate::formats::flatzinc::shifts::ALL_DIFFERENT;
use crate::model::automaton::Automaton;
use crate::model::constraint::Constraint;
use crate::model::rule::{Rule, Successors};
use crate::model::strength::Strength;
use crate::model::task::Task;

impl Arguments<'_, '_> {
    pub fn global(&mut self) -> Result<(), Cause> {
        let strength = if self.call.wants_domain { Strength::Domain } else { Strength::Adaptive };
        let constraint = match (self.call.name, self.call.arguments.len()) {
            (ALL_DIFFERENT, 1) => Constraint::all_different_shifted(self.terms(0)?, strength),
            ("csp_table", 2) => {
                let (vars, cells) = (self.vars(0)?, self.ints(1)?);
                if vars.is_empty() {
                    return Err(self.wrong(0, "an array of at least one variable"));
                }
                let rows = cells.chunks(vars.len());
                Constraint::table(vars, rows)
            }
            ("csp_regular", 6) => Constraint::regular(self.vars(0)?, &self.automaton()?),
            ("csp_inverse", 4) => {
                let sides = [self.successors(0, strength)?, self.successors(2, Strength::Value)?];
                if sides[0].vars.len() != sides[1].vars.len() {
                    return self.post(Constraint(Rule::Clause(Vec::new())));
                }
                Constraint(Rule::Inverse(sides))
            }
            ("csp_circuit", 2) => Constraint(Rule::Circuit(self.successors(0, strength)?)),
            ("fzn_cumulative", 4) => {
                let (tasks, usages) = (self.tasks()?, self.operands(2)?);
                let usages = self.of_length(tasks.len(), 2, usages)?;
                let tasks = tasks.into_iter().zip(usages).map(|(task, usage)| task.with_usage(usage));
                Constraint::cumulative(tasks, self.operand(3)?)
            }
            ("csp_disjunctive", 2) => Constraint::disjunctive(self.tasks()?),
            ("fzn_lex_less_int" | "fzn_lex_less_bool", 2) => Constraint::lex_less(self.operands(0)?, self.operands(1)?),
            ("fzn_lex_lesseq_int" | "fzn_lex_lesseq_bool", 2) => {
                Constraint::lex_at_most(self.operands(0)?, self.operands(1)?)
            }
            ("fzn_global_cardinality", 3) => {
                let values = self.ints(1)?;
                let counts = self.of_length(values.len(), 2, self.operands(2)?)?;
                Constraint::cardinality(self.vars(0)?, values.into_iter().zip(counts))
            }
            ("csp_connected", 3) => {
                let chosen = self.literals(2)?;
                let [from, to] = [0, 1].map(|at| {
                    let nodes: Result<_, _> = self.ints(at)?.into_iter().map(usize::try_from).collect();
                    self.of_length(chosen.len(), at, nodes.map_err(|_| self.wrong(at, "an array of nodes from 0"))?)
                });
                Constraint::connected(itertools::izip!(from?, to?, chosen))
            }
            (name, arity) => return Err(Cause::UnknownConstraint { name: name.into(), arity }),
        };
        self.post(constraint)
    }

    /// An array, then the value that names its first position.
    fn successors(&mut self, at: usize, strength: Strength) -> Result<Successors, Cause> {
        let (vars, first) = (self.vars(at)?, self.int(at + 1)?);
        if i32::try_from(first).is_err() {
            return Err(self.wrong(at + 1, "an index of 32 bits"));
        }
        if strength == Strength::Domain {
            self.post(Constraint::all_different_with(vars.clone(), strength))?;
        }
        Ok(Successors { vars, first })
    }

    fn tasks(&self) -> Result<Vec<Task>, Cause> {
        let (starts, durations) = (self.operands(0)?, self.operands(1)?);
        let durations = self.of_length(starts.len(), 1, durations)?;
        Ok(starts.into_iter().zip(durations).map(|(start, duration)| Task::new(start, duration)).collect())
    }

    /// Reads, from position 1 on: the numbers of states and symbols, the next state for each pair (0 to fail),
    /// the start and the accepting states.
    fn automaton(&self) -> Result<Automaton, Cause> {
        let [states, symbols, start] =
            [1, 2, 4].map(|at| usize::try_from(self.int(at)?).map_err(|_| self.wrong(at, "a positive integer")));
        let (states, symbols, start) = (states?, symbols?, start?);
        let targets = self.of_length(states.saturating_mul(symbols), 3, self.ints(3)?)?;
        if !targets.iter().all(|&to| usize::try_from(to).is_ok_and(|to| to <= states)) {
            return Err(self.wrong(3, "an array of states, or of 0 to fail"));
        }
        if !(1..=states).contains(&start) {
            return Err(self.wrong(4, "one of the states"));
        }
        let accepting = self.set(5)?;
        if accepting.bounds().is_some_and(|(first, last)| first < 1 || last > states as i64) {
            return Err(self.wrong(5, "a set of the states"));
        }
        let transitions = targets.iter().enumerate().filter_map(|(at, &to)| {
            Some((at / symbols + 1, (at % symbols + 1) as i64, usize::try_from(to).ok().filter(|&to| to > 0)?))
        });
        let reachable = targets.iter().copied().chain([start as i64]);
        let accepting = reachable.filter(|&state| accepting.contains(state)).map(|state| state as usize);
        Ok(Automaton::new(start, transitions, accepting))
    }
}
