//! The general solver and Sudoku, used from outside.

mod budgets;
mod configurator;
mod costs;
mod cycles;
mod flatzinc;
mod larger_models;
mod logistics;
mod meanings;
mod pitfalls;
#[cfg(feature = "parallel")]
mod portfolio;
mod presolve;
mod released;
#[cfg(feature = "sudoku")]
mod sudoku;
mod textbook;
mod unbounded;
mod variables;

use csp::{Budget, Inference, Model, Search};

const FULL_SEARCHES: [Search; 3] = [Search::DepthFirst, Search::Learning, Search::LearningInOrder];
const ALL_SEARCHES: [Search; 7] = [
    Search::Auto,
    Search::DepthFirst,
    Search::Learning,
    Search::LearningInOrder,
    Search::Backtracking(Inference::None),
    Search::Backtracking(Inference::ForwardChecking),
    Search::Backtracking(Inference::ArcConsistency),
];
const PLAIN: Search = Search::Backtracking(Inference::ForwardChecking);

/// The number of solutions, on which the searches with full propagation agree.
#[track_caller]
fn count(model: &Model) -> u64 {
    let counts = FULL_SEARCHES.map(|search| model.solver().with_search(search).count_with(&Budget::default()).exact());
    assert_eq!(counts, [counts[0]; 3]);
    counts[0].expect("the count is complete")
}
