//! Places queens by each kind of search, and prints the effort of each.

use csp::{Budget, Inference, Search, VariableOrder};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let budget = Budget::default();
    let (model, _rows) = csp::queens(12);
    let textbook = |inference| model.solver().with_search(Search::Backtracking(inference));
    let solvers = [
        ("no inference", textbook(Inference::None)),
        ("forward checking", textbook(Inference::ForwardChecking)),
        (
            "fewest values first",
            textbook(Inference::ForwardChecking).with_variable_order(VariableOrder::SmallestDomain),
        ),
        ("full propagation", model.solver().with_search(Search::DepthFirst)),
        ("clause learning", model.solver().with_search(Search::Learning)),
    ];
    for (name, mut solver) in solvers {
        solver.solve_with(&budget).into_result()?;
        let effort = solver.statistics();
        println!("{name}: {} decisions, {} dead ends", effort.decisions, effort.conflicts);
    }

    // Local search proves nothing, but reaches much further.
    let (large, _rows) = csp::queens(5000);
    let mut solver = large.solver();
    solver.min_conflicts_with(&budget).into_result()?;
    println!("min-conflicts: 5000 queens after {} moves", solver.statistics().decisions);
    Ok(())
}
