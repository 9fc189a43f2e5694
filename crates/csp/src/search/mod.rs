//! The searches, all on the same store and trail.

mod activity;
mod brancher;
mod depth_first;
mod diagnosis;
mod learning;
mod min_conflicts;
mod node;
mod order;
mod pass;
mod run;
mod scopes;
mod solver;
mod textbook;
mod waterfall;
mod widening;

pub use diagnosis::Diagnosis;
pub use order::{CustomValueOrder, CustomVariableOrder, ValueOrder, VariableOrder};
pub use run::{Improvements, Scored, Solutions};
pub use solver::{Objective, Optimum, Solver};
pub use waterfall::Waterfall;

use crate::IntVar;
use order::Branching;
use widening::FarSides;

/// The kinds of complete search. All give the same set of solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Search {
    /// `DepthFirst` to enumerate or count, and otherwise `Learning`. If you gave an order or a waterfall it is
    /// `DepthFirst`, except that an order for a model with a scheduling constraint is followed by `LearningInOrder`.
    #[default]
    Auto,
    /// Full propagation after every decision and every refutation, in your orders.
    DepthFirst,
    /// Lazy clause generation, with activity-based branching and restarts. If you gave orders, it follows them in
    /// every other run between restarts.
    Learning,
    /// Clause learning that always follows your orders.
    LearningInOrder,
    /// Textbook backtracking: assign one variable at a time, looping over its values.
    Backtracking(Inference),
}

impl Search {
    fn learns(self) -> bool {
        matches!(self, Self::Learning | Self::LearningInOrder)
    }
}

/// What textbook backtracking infers from an assignment.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Inference {
    /// Nothing: a constraint is checked when its variables are assigned.
    None,
    /// A constraint with one unassigned variable removes that variable's bad values. All-different counts as its pairs.
    ForwardChecking,
    /// A constraint with two undetermined variables removes the values that lack support, until nothing changes.
    ArcConsistency,
}

/// The effort of a search. It is the same in every run with the same model, options and seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Each choice among k alternatives counts k - 1, even if the first is right. Textbook search chooses among a
    /// variable's values, and the others between a decision and its negation.
    pub guesses: u64,
    /// Decisions tried; in min-conflicts, moves.
    pub decisions: u64,
    /// Dead ends met.
    pub conflicts: u64,
    /// Returns to the root by the learning search.
    pub restarts: u64,
    /// Solutions found.
    pub solutions: u64,
    /// Runs of propagators.
    pub propagations: u64,
    /// Steps, in the unit of [`Budget::with_work_limit`](crate::Budget::with_work_limit).
    pub work: u64,
}

impl Statistics {
    /// Adds the effort of a pass. The work and the solutions of a search are counted over all its passes at once.
    fn add_effort(&mut self, pass: Self) {
        self.guesses = self.guesses.saturating_add(pass.guesses);
        self.decisions += pass.decisions;
        self.conflicts += pass.conflicts;
        self.restarts += pass.restarts;
        self.propagations += pass.propagations;
    }
}

#[derive(Clone, Debug, Default)]
struct Options {
    search: Search,
    branchings: Vec<Branching>,
    variables: Option<VariableOrder>,
    values: Option<ValueOrder>,
    waterfall: Waterfall,
    initial: Vec<(IntVar, i64)>,
    hint: Vec<(IntVar, i64)>,
    seed: u64,
    distinguishing: Option<Vec<IntVar>>,
    /// The model's last variable and constraint were added to define the objective. The search does not branch on it.
    ends_with_objective: bool,
    /// The memory that was taken for the search before it began.
    held: usize,
    /// By variable, if the search is widening.
    far_sides: Vec<FarSides>,
    /// As in [`Setup`](crate::engine::Setup).
    proof_work: Option<u64>,
}

impl Options {
    fn has_orders(&self) -> bool {
        !self.branchings.is_empty() || self.variables.is_some() || self.values.is_some()
    }

    fn far_sides(&self, var: IntVar) -> FarSides {
        self.far_sides.get(var.index()).copied().unwrap_or_default()
    }
}
