//! How a search is to be run.

use crate::engine::search::waterfall::Waterfall;
use crate::model::order::{ValueOrder, VariableOrder};
use crate::model::restarts::Restarts;
use crate::model::variable::IntVar;

/// The kinds of complete search. All give the same set of solutions.
///
/// Give it to [`Solver::with_search`](crate::Solver::with_search). The [guide](crate::guide::search) says which suits
/// what.
///
/// ```
/// use csp::{Budget, Search};
///
/// let (model, _rows) = csp::queens(6);
/// for search in [Search::DepthFirst, Search::Learning] {
///     assert_eq!(model.solver().with_search(search).count_with(&Budget::default()).exact(), Some(4));
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Search {
    /// `DepthFirst` to enumerate or count, and otherwise `Learning`. If you gave an order, it follows that, and learns
    /// where that pays; on the way to an optimum it also searches neighbourhoods of the best solution, and a part of a
    /// long proof leaves the order. With a waterfall it is `DepthFirst`, unless the model schedules and you gave an
    /// order.
    #[default]
    Auto,
    /// Full propagation after every decision and every refutation, in your orders.
    DepthFirst,
    /// Lazy clause generation, with activity-based branching and restarts. If you gave orders, it follows them for
    /// about half of its work. On the way to an optimum, it also searches neighbourhoods of the best solution.
    Learning,
    /// Clause learning that always follows your orders, and searches no neighbourhoods.
    LearningInOrder,
    /// Textbook backtracking: assign one variable at a time, looping over its values.
    Backtracking(Inference),
}

impl Search {
    pub(super) fn learns(self) -> bool {
        matches!(self, Self::Learning | Self::LearningInOrder)
    }
}

/// What textbook backtracking infers from an assignment.
///
/// ```
/// use csp::{Budget, Inference, Search};
///
/// let (model, _rows) = csp::queens(6);
/// let [blind, checked] = [Inference::None, Inference::ForwardChecking].map(|inference| {
///     let mut solver = model.solver().with_search(Search::Backtracking(inference));
///     assert!(solver.solve_with(&Budget::default()).is_found());
///     solver.statistics().decisions
/// });
/// assert!(checked < blind);
/// ```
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

/// What the setters of a solver chose, and what one part of a search passes on to the next.
#[derive(Clone, Debug, Default)]
pub(super) struct Options {
    pub search: Search,
    pub branchings: Vec<Branching>,
    pub variables: Option<VariableOrder>,
    pub values: Option<ValueOrder>,
    pub waterfall: Waterfall,
    pub initial: Vec<(IntVar, i64)>,
    pub hint: Vec<(IntVar, i64)>,
    pub seed: u64,
    pub restarts: Restarts,
    /// The work of neighbourhoods for each step of the proof, if that is not to follow their success.
    pub neighbourhood_ratio: Option<f64>,
    pub skips_relaxation: bool,
    /// Fewer than 2 is the caller's thread alone.
    #[cfg(feature = "parallel")]
    pub threads: usize,
    /// Solutions that agree on these variables count as one.
    pub distinguishing: Option<Vec<IntVar>>,
    /// The model's last variable and constraint were added to define the objective. The search does not branch on it.
    pub ends_with_objective: bool,
    /// The memory that was taken for the search before it began.
    pub held: usize,
    /// By variable, if the search is widening.
    pub far_sides: Vec<FarSides>,
    /// As in [`Setup`](crate::engine::compile::compiler::Setup).
    pub proof_work: Option<u64>,
}

impl Options {
    pub fn has_orders(&self) -> bool {
        !self.branchings.is_empty() || self.variables.is_some() || self.values.is_some()
    }

    pub fn far_sides(&self, var: IntVar) -> FarSides {
        self.far_sides.get(var.index()).copied().unwrap_or_default()
    }
}

/// Variables to be decided together, before those of later branchings.
#[derive(Clone, Debug)]
pub(super) struct Branching {
    pub vars: Vec<IntVar>,
    pub variables: VariableOrder,
    pub values: ValueOrder,
    /// Whether a variable whose order would start at a far or missing bound starts at 0 instead.
    pub from_zero: bool,
}

/// On which sides a variable's box stands in for a bound that is missing or far away.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct FarSides {
    pub below: bool,
    pub above: bool,
}

impl FarSides {
    pub fn any(self) -> bool {
        self.below || self.above
    }
}
