//! Turns each conflict into a clause, jumps back to where that clause prunes, and keeps the clauses few.
//!
//! Invariant: each clause follows from the model, from what was required after earlier solutions, and from the
//! decisions up to the store's floor. So a conflict at the floor leaves nothing to search above it.
//!
//! Source: Ohrimenko, Stuckey and Codish, *Propagation via lazy clause generation* (2009).

use crate::engine::propagation::analysis::Analysis;
use crate::engine::propagation::clauses::PERMANENT;
use crate::engine::propagation::halt::Halt;
use crate::engine::search::decider::Decider;
use crate::engine::search::node::Node;
use crate::model::store::history::Reason;
use crate::model::variable::Literal;
use itertools::Itertools;
use search_support::StopReason;

/// Learned clauses kept before the first reduction, and how many more before each later one.
const FIRST_REDUCTION: usize = 3000;
const REDUCTION_GROWTH: usize = 200;

pub(super) struct Learner {
    pub decider: Decider,
    analysis: Analysis,
    clause_limit: usize,
}

impl Learner {
    pub fn new(decider: Decider, analysis: Analysis) -> Self {
        Self { decider, analysis, clause_limit: FIRST_REDUCTION }
    }

    /// Analyses the latest conflict. Returns false if it owes nothing to any decision above the floor.
    pub fn analyse(&mut self, node: &mut Node) -> Result<bool, StopReason> {
        Ok(node.engine.store.level() > node.floor() && self.analysis.run(&mut node.engine)?)
    }

    /// The number of levels in the clause of the latest analysis.
    pub fn glue(&self) -> u32 {
        self.analysis.glue
    }

    /// Jumps back, and enforces the clause of the latest analysis.
    pub fn learn(&mut self, tracks_activity: bool, node: &mut Node) -> Result<(), Halt> {
        if tracks_activity {
            self.decider.bump(&self.analysis.involved, node);
        }
        self.decider.note_conflict(node);
        self.backtrack(self.analysis.return_level.max(node.floor()), node);
        node.meter.spend(self.analysis.involved.len() as u64)?;
        node.engine.check_memory(&node.meter)?;
        node.engine.store.reason = node.engine.clauses.learn(&self.analysis.clause, self.analysis.glue);
        node.engine.store.enforce(self.analysis.clause[0])?;
        node.settle()
    }

    /// Adds a clause that is false now, and goes back only as far as it needs.
    pub fn require(&mut self, clause: Vec<Literal>, node: &mut Node) -> Result<(), Halt> {
        if node.engine.store.level() == node.floor() {
            return Err(Halt::Conflict);
        }
        node.meter.spend(node.engine.store.variable_count() as u64 / 64)?;
        let history = node.engine.history();
        let with_level = |literal: Literal| {
            let literal = history.normalised(literal);
            Some((history.steps[history.cause(!literal)? as usize].level as usize, literal))
        };
        let (levels, clause): (Vec<_>, Vec<_>) =
            clause.into_iter().filter_map(with_level).sorted().rev().dedup().unzip();
        let second = levels.get(1).copied().unwrap_or(0);
        let is_unit = levels.first().is_some_and(|&first| first > second);
        let level = if is_unit { second } else { second.saturating_sub(1) };
        self.backtrack(level.max(node.floor()), node);
        let first = *clause.first().ok_or(Halt::Conflict)?;
        node.engine.store.reason = node.engine.clauses.learn(&clause, PERMANENT);
        node.engine.check_memory(&node.meter)?;
        if is_unit {
            node.engine.store.enforce(first)?;
        }
        node.settle()
    }

    fn backtrack(&mut self, level: usize, node: &mut Node) {
        self.decider.backtrack(level, &node.engine.store);
        node.engine.backtrack(level);
        node.engine.store.reason = Reason::Decision;
    }

    pub fn has_too_many_clauses(&self, node: &Node) -> bool {
        node.engine.clauses.disposable > self.clause_limit
    }

    /// Returns to level 0, leaving any neighbourhood, and drops the worse clauses if there are too many.
    pub fn restart(&mut self, node: &mut Node) {
        self.backtrack(0, node);
        node.leave_subproblem();
        self.decider.restart();
        if self.has_too_many_clauses(node) {
            node.engine.clauses.reduce(&node.engine.store);
            self.clause_limit += REDUCTION_GROWTH;
        }
    }
}
