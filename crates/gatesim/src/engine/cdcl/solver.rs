//! Incremental conflict-driven clause learning, with assumptions as in Eén and Sörensson, "An Extensible SAT-solver"
//! (SAT 2003).
//!
//! Two ideas come from Su, Yang, Ci, Li, Bu and Huang, "Deeply Optimizing the SAT Solver for the IC3 Algorithm" (CAV
//! 2025). A call may have a temporary clause, which leaves nothing behind. And the search may be kept to a *domain* of
//! variables: a clause with a variable outside it then counts as satisfied. "Unsatisfiable" is right for any domain.
//! "Satisfiable" is right if every model of the clauses within the domain extends to the rest, as it does when the rest
//! only define gates that nothing within the domain reads.
//!
//! Between calls the solver is at level 0.

use crate::engine::cdcl::analysis::Analysis;
use crate::engine::cdcl::assignment::{Assignment, ClauseId, Value};
use crate::engine::cdcl::clauses::{Clauses, GIVEN};
use crate::engine::cdcl::literal::{Literal, Variable};
use crate::engine::cdcl::queue::Queue;
use crate::engine::cdcl::ranking::Ranking;
use crate::model::ledger::{Lease, Ledger, Limited};
use std::mem::take;

/// The conflicts of the shortest run between two restarts.
const RESTART_UNIT: u64 = 32;
/// After this many conflicts a search counts as long. It then decides by a ranking, and restarts less often.
const LONG_SEARCH: u64 = 1_000;
const LONG_RESTART_UNIT: u64 = 512;
/// A variable's entries in all tables and its two lists of watches, with the slack of their growth.
const BYTES_PER_VARIABLE: usize = 304;
/// The fixed cost of a call, of a decision and of a conflict, as visits to a node.
const VISITS_PER_CALL: usize = 32;
const VISITS_PER_DECISION: usize = 4;
const VISITS_PER_CONFLICT: usize = 64;

/// A limit on conflicts that is never reached.
pub(crate) const NO_LIMIT: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Answer {
    Satisfiable,
    Unsatisfiable,
    /// The conflicts ran out. What was learnt is kept, so asking again makes progress.
    Unknown,
}

#[derive(Debug)]
pub(super) struct Solver {
    assignment: Assignment,
    clauses: Clauses,
    queue: Queue,
    /// Stands in for the queue during a long search.
    ranking: Option<Ranking>,
    analysis: Analysis,
    /// Those of the running call. Assumption `i` has level `i + 1`.
    assumptions: Vec<Literal>,
    core: Vec<Literal>,
    scratch: Vec<Literal>,
    /// It only dates the clauses, so it may wrap.
    conflicts: u32,
    is_contradictory: bool,
    lease: Lease,
}

/// The Luby sequence 1, 1, 2, 1, 1, 2, 4, …, from index 1.
fn luby(mut index: u64) -> u64 {
    while !(index + 1).is_power_of_two() {
        index -= (1 << index.ilog2()) - 1;
    }
    index.div_ceil(2)
}

impl Solver {
    pub(super) fn new(ledger: &Ledger) -> Limited<Self> {
        let mut solver = Self {
            assignment: Assignment::default(),
            clauses: Clauses::default(),
            queue: Queue::new(),
            ranking: None,
            analysis: Analysis::default(),
            assumptions: Vec::new(),
            core: Vec::new(),
            scratch: Vec::new(),
            conflicts: 0,
            is_contradictory: false,
            lease: ledger.lease(2 * size_of::<Self>())?,
        };
        // The first variable is the activation variable.
        solver.grow_tables();
        Ok(solver)
    }

    /// A new variable, which joins the domain.
    pub(super) fn add_variable(&mut self) -> Limited<Variable> {
        self.make_room(0)?;
        let variable = self.grow_tables();
        self.queue.add_variable(variable);
        Ok(variable)
    }

    fn grow_tables(&mut self) -> Variable {
        self.clauses.add_variable();
        self.analysis.add_variable();
        self.assignment.add_variable()
    }

    /// The memory that it holds.
    pub(super) fn bytes(&self) -> usize {
        self.bytes_with(0)
    }

    fn bytes_with(&self, clause_length: usize) -> usize {
        let variables = (self.assignment.variable_count() + 1) * BYTES_PER_VARIABLE;
        self.clauses.bytes_with(clause_length).saturating_add(variables + 2 * size_of::<Self>())
    }

    fn make_room(&mut self, clause_length: usize) -> Limited<()> {
        self.lease.cover(self.bytes_with(clause_length))
    }

    /// Adds a clause that every later answer must satisfy.
    pub(super) fn add_clause(&mut self, literals: impl IntoIterator<Item = Literal>) -> Limited<()> {
        let mut clause = take(&mut self.scratch);
        clause.clear();
        clause.extend(literals.into_iter().filter(|&literal| self.assignment.value(literal) != Value::False));
        clause.sort_unstable();
        clause.dedup();
        self.make_room(clause.len())?;
        let is_tautology = clause.windows(2).any(|pair| pair[0] == !pair[1]);
        if !is_tautology && clause.iter().all(|&literal| self.assignment.value(literal) != Value::True) {
            match clause[..] {
                [] => self.is_contradictory = true,
                [unit] => self.assignment.set(unit, None),
                _ => _ = self.clauses.attach(&clause, GIVEN, 0),
            }
        }
        self.scratch = clause;
        Ok(())
    }

    /// Keeps later calls to these variables, which must include those of their assumptions and temporary clauses.
    pub(super) fn restrict(&mut self, domain: &[Variable]) {
        self.queue.restrict(domain, &mut self.assignment);
    }

    /// Whether the clauses allow all of `assumed` and, if there is one, the `temporary` clause.
    pub(super) fn solve(
        &mut self,
        assumed: &[Literal],
        temporary: Option<&[Literal]>,
        conflicts: u64,
        ledger: &mut Ledger,
    ) -> Limited<Answer> {
        ledger.visit(VISITS_PER_CALL + assumed.len())?;
        let activation = Variable::ACTIVATION.literal();
        self.core.clear();
        self.assumptions.clear();
        if let Some(clause) = temporary {
            self.add_clause(clause.iter().copied().chain([!activation]))?;
            self.assumptions.push(activation);
        }
        self.assumptions.extend(assumed);
        let answer = self.search(conflicts, ledger);
        self.ranking = None;
        self.backtrack(0);
        self.clauses.remove_temporary();
        self.assignment.retract(!activation);
        answer
    }

    /// A literal's value in the model of the last call. Outside the domain it is arbitrary.
    pub(super) fn model(&self, literal: Literal) -> bool {
        self.assignment.setting(literal.variable()).phase != literal.is_negated()
    }

    /// Assumptions that are enough to make the last call unsatisfiable.
    pub(super) fn core(&self) -> &[Literal] {
        &self.core
    }

    fn search(&mut self, conflict_limit: u64, ledger: &mut Ledger) -> Limited<Answer> {
        let (mut conflicts, mut runs, mut next_restart) = (0, 1, RESTART_UNIT);
        while !self.is_contradictory {
            ledger.visit(self.clauses.take_visits() + VISITS_PER_DECISION)?;
            if let Some(conflict) = self.clauses.propagate(&mut self.assignment) {
                conflicts += 1;
                self.learn(conflict, ledger)?;
            } else if conflicts > conflict_limit {
                return Ok(Answer::Unknown);
            } else if self.assignment.level() == 0 && self.clauses.is_cluttered() {
                self.clauses.reduce(&self.assignment);
            } else if conflicts >= next_restart {
                runs += 1;
                if conflicts >= LONG_SEARCH && self.ranking.is_none() {
                    self.start_ranking(ledger)?;
                }
                let unit = if self.ranking.is_some() { LONG_RESTART_UNIT } else { RESTART_UNIT };
                next_restart = conflicts + unit * luby(runs);
                self.backtrack(if self.clauses.is_cluttered() { 0 } else { self.assumptions.len() });
            } else if let Some(answer) = self.decide() {
                return Ok(answer);
            }
        }
        Ok(Answer::Unsatisfiable)
    }

    fn start_ranking(&mut self, ledger: &mut Ledger) -> Limited<()> {
        self.ranking = Some(Ranking::new(self.queue.front_to_back(), self.assignment.variable_count()));
        ledger.visit(self.assignment.variable_count())
    }

    /// Opens a level with the next assumption or decision, or else has the answer.
    fn decide(&mut self) -> Option<Answer> {
        while let Some(&assumption) = self.assumptions.get(self.assignment.level()) {
            let value = self.assignment.value(assumption);
            debug_assert!(value != Value::Outside, "an assumption is outside the domain");
            if value == Value::False {
                self.analysis.blame(assumption, &self.clauses, &self.assignment, &mut self.core);
                return Some(Answer::Unsatisfiable);
            }
            self.assignment.open_level();
            if value != Value::True {
                self.assignment.set(assumption, None);
                return None;
            }
        }
        let picked = match &mut self.ranking {
            Some(ranking) => ranking.pick(&self.assignment),
            None => self.queue.pick(&self.assignment),
        };
        let Some(variable) = picked else { return Some(Answer::Satisfiable) };
        let phase = self.assignment.setting(variable).phase;
        self.assignment.open_level();
        self.assignment.set(variable.literal() ^ !phase, None);
        None
    }

    /// Learns a clause from a conflict, and jumps back to where that clause implies a literal.
    fn learn(&mut self, conflict: ClauseId, ledger: &mut Ledger) -> Limited<()> {
        if self.assignment.level() == 0 {
            self.is_contradictory = true;
            return Ok(());
        }
        self.conflicts = self.conflicts.wrapping_add(1);
        let glue = self.analysis.learn(conflict, self.conflicts, &mut self.clauses, &self.assignment);
        self.make_room(self.analysis.learnt.len())?;
        match &mut self.ranking {
            Some(ranking) => ranking.bump(&self.analysis.involved),
            None => self.queue.bump(&mut self.analysis.involved),
        }
        let second = self.analysis.learnt.get(1).map(|literal| self.assignment.setting(literal.variable()));
        self.backtrack(second.map_or(0, |setting| setting.level as usize));
        let reason = second.map(|_| self.clauses.attach(&self.analysis.learnt, glue, self.conflicts));
        self.assignment.set(self.analysis.learnt[0], reason);
        ledger.visit(VISITS_PER_CONFLICT + 4 * self.analysis.involved.len())
    }

    fn backtrack(&mut self, level: usize) {
        self.assignment.backtrack(level, |variable| {
            self.queue.release(variable);
            self.ranking.iter_mut().for_each(|ranking| ranking.release(variable));
        });
    }
}
