//! Depth-first search: try a decision, and when nothing more lies below it, enforce its negation.
//!
//! Textbook search is the same walk, except that it stays with a variable until its values run out, and draws no
//! inference from a value's failure.
//!
//! Invariant: `path` holds one decision for each level of the store, and all that lies to its left has been searched.

use crate::engine::propagation::fixpoint::MEMORY_INTERVAL;
use crate::engine::propagation::halt::{Halt, unless_conflict};
use crate::engine::search::brancher::{Brancher, Choice};
use crate::engine::search::node::Node;
use crate::model::variable::{IntVar, Literal};
use search_support::StopReason;

pub(super) struct DepthFirst {
    brancher: Brancher,
    path: Vec<(Choice, Literal)>,
    /// What must hold of every further solution.
    bound: Option<Literal>,
    at_solution: bool,
}

impl DepthFirst {
    pub fn new(brancher: Brancher) -> Self {
        Self { brancher, path: Vec::new(), bound: None, at_solution: false }
    }

    /// Moves to the next solution, and says whether there is one.
    pub fn advance(&mut self, node: &mut Node) -> Result<bool, StopReason> {
        let mut exhausted = std::mem::take(&mut self.at_solution);
        loop {
            let mut retry = None;
            while exhausted {
                let Some((choice, decision)) = self.path.pop() else { return Ok(false) };
                node.engine.backtrack(self.path.len());
                exhausted = unless_conflict(self.refute(decision, node))?.is_none();
                if node.textbook.is_some() {
                    retry = Some(choice);
                } else if exhausted {
                    self.note_conflict(node);
                }
            }
            let choice = match retry {
                Some(choice) => choice,
                None => {
                    let Some(choice) = self.brancher.variable(node)? else {
                        self.at_solution = true;
                        return Ok(true);
                    };
                    let alternatives = if node.textbook.is_some() { node.engine.store.size(choice.var) - 1 } else { 1 };
                    node.statistics.guesses = node.statistics.guesses.saturating_add(alternatives);
                    choice
                }
            };
            let decision = self.brancher.decision(choice, node)?;
            self.path.push((choice, decision));
            exhausted = unless_conflict(node.decide(decision))?.is_none();
            if exhausted {
                self.note_conflict(node);
            }
        }
    }

    fn refute(&self, decision: Literal, node: &mut Node) -> Result<(), Halt> {
        [!decision].into_iter().chain(self.bound).try_for_each(|literal| node.engine.store.enforce(literal))?;
        // Refutations pile up on one level, and textbook search does not check memory as it makes them.
        if node.statistics.decisions.is_multiple_of(MEMORY_INTERVAL) {
            node.engine.check_memory(&node.meter)?;
        }
        if node.textbook.is_some() { Ok(()) } else { node.settle() }
    }

    fn note_conflict(&mut self, node: &mut Node) {
        node.statistics.conflicts += 1;
        self.brancher.note_conflict(node);
    }

    /// At a solution: requires `bound` from here on.
    pub fn tighten(&mut self, bound: Literal) {
        self.bound = Some(bound);
    }

    /// At a solution: gives up the rest of the subtree in which the variables that `matter` have these values.
    pub fn skip_same(&mut self, node: &Node, matter: impl Fn(IntVar) -> bool) {
        while let Some(level) = self.path.len().checked_sub(1) {
            let store = &node.engine.store;
            let own = store.changes_after(level).len() - store.changes_after(level + 1).len();
            if store.changes_after(level)[..own].iter().any(|change| matter(change.var)) {
                break;
            }
            self.path.pop();
        }
    }

    pub fn decisions(&self) -> Vec<Literal> {
        self.path.iter().map(|&(_, decision)| decision).collect()
    }
}
