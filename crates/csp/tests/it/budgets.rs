//! Every search stops at every limit, and says so.

use crate::{FULL_SEARCHES, PLAIN};
use csp::{Budget, CancelToken, Constraint, Count, LinearExpr, Model, Outcome, StopReason, queens};
use std::ops::ControlFlow;
use std::time::Duration;

#[test]
fn each_limit_gives_its_reason() {
    let cancelled = CancelToken::new();
    cancelled.cancel();
    let impatient = |progress: csp::Progress| {
        if progress.work > 50_000 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let budgets = [
        (Budget::default().with_work_limit(20_000), StopReason::WorkLimit),
        (Budget::default().with_time_limit(Duration::ZERO), StopReason::TimeLimit),
        (Budget::default().with_memory_limit(100), StopReason::MemoryLimit),
        (Budget::default().with_cancel(cancelled), StopReason::Cancelled),
        (Budget::default().with_progress(impatient), StopReason::Cancelled),
    ];
    let (model, _) = queens(16);
    for (budget, expected) in budgets {
        for search in FULL_SEARCHES.into_iter().chain([PLAIN]) {
            let mut solver = model.solver().with_search(search);
            let Count::Stopped { reason, at_least } = solver.count_with(&budget) else {
                panic!("{search:?} did not stop")
            };
            assert_eq!(reason, expected);
            let mut listed: Vec<_> = solver.solutions_with(&budget).collect();
            assert_eq!((listed.pop(), listed.len() as u64), (Some(Err(expected)), at_least));
        }
    }
}

#[test]
fn a_stopped_optimisation_keeps_its_best() {
    let (model, rows) = queens(14);
    let objective: LinearExpr = rows.iter().zip(0..).map(|(&row, column)| column * column * row).sum();
    let outcome = model.solver().minimize_with(objective, &Budget::default().with_work_limit(100_000)).unwrap();
    let Outcome::Stopped { partial: Some(best), .. } = outcome else { panic!("{outcome:?}") };
    assert_eq!(model.check(best.solution.iter()), Ok(vec![]));
}

#[test]
fn enumeration_is_lazy_and_can_move_between_threads() {
    let mut model = Model::new();
    model.int_vars(100, 0..=1_000_000_000);
    let solutions = model.solutions();
    assert_eq!(std::thread::spawn(|| solutions.take(1000).flatten().count()).join().unwrap(), 1000);
}

#[test]
fn memory_is_checked_on_a_descent_without_conflicts() {
    let mut model = Model::new();
    let vars = model.int_vars(2000, 1..=2000);
    model.post(Constraint::all_different(vars)).unwrap();
    let outcome = model.solver().solve_with(&Budget::default().with_memory_limit(10 << 20));
    assert_eq!(outcome.stop_reason(), Some(StopReason::MemoryLimit));
}

#[test]
fn many_prunings_share_one_reason() {
    let mut model = Model::new();
    let bits = model.bool_vars(20_000);
    model.post(Constraint::cardinality(bits.clone(), [(0, 10_000)])).unwrap();
    let solution = model.solver().solve_with(&Budget::default().with_memory_limit(32 << 20)).found().unwrap();
    assert_eq!(solution.values(&bits).iter().sum::<i64>(), 10_000);
}
