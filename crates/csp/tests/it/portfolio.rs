//! Several threads, on models that take long enough for them to trade.

use csp::{Budget, CancelToken, Constraint, IntVar, LinearExpr, Model, Objective, StopReason, Task};
use search_support::random::Rng;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Random clauses of three literals, as many as leave about half of the models a solution.
fn three_sat(seed: u64) -> Model {
    let (mut model, mut rng) = (Model::new(), Rng::new(seed));
    let vars = model.int_vars(130, 0..=1);
    for _ in 0..555 {
        let literals = [(); 3].map(|()| vars[rng.index(vars.len())].is(rng.below(2) as i64));
        model.post(Constraint::clause(literals)).unwrap();
    }
    model
}

/// Compiling it adds variables, for the order of the tasks on each machine.
fn job_shop(size: usize, seed: u64) -> (Model, IntVar) {
    let (mut model, mut rng) = (Model::new(), Rng::new(seed));
    let horizon = 100 * (size * size) as i64;
    let makespan = model.int_var(0..=horizon);
    let mut machines = vec![Vec::new(); size];
    for _ in 0..size {
        let mut route: Vec<_> = (0..size).collect();
        rng.shuffle(&mut route);
        let mut next = makespan;
        for machine in route {
            let (start, duration) = (model.int_var(0..=horizon), 1 + rng.below(99) as i64);
            model.post((start + duration).at_most(next)).unwrap();
            machines[machine].push(Task::new(start, duration));
            next = start;
        }
    }
    for tasks in machines {
        model.post(Constraint::disjunctive(tasks)).unwrap();
    }
    (model, makespan)
}

/// No search proves its optimum within a test.
fn endless() -> (Model, LinearExpr) {
    let (model, rows) = csp::queens(40);
    (model, rows.iter().zip(1_i64..).map(|(&row, column)| (column * column % 101) * row).sum())
}

#[test]
fn the_verdict_is_that_of_one_thread() {
    for (seed, threads) in (0..9).zip((2..=4).cycle()) {
        let model = three_sat(seed);
        let outcome = model.solver().with_threads(threads).solve_with(&Budget::default());
        assert_eq!(outcome.is_impossible(), model.solve().is_impossible());
        assert!(outcome.is_impossible() || model.check(outcome.into_result().unwrap().iter()).unwrap().is_empty());
    }
}

#[test]
fn the_optimum_is_that_of_one_thread() {
    for (seed, threads) in (0..6).zip((2..=5).cycle()) {
        let (model, makespan) = job_shop(8, seed);
        let optimum = model.solver().with_threads(threads).minimize_with(makespan, &Budget::default()).unwrap();
        let best = optimum.into_result().unwrap();
        assert_eq!(best.objective, model.minimize(makespan).unwrap().into_result().unwrap().objective);
        assert!(model.check(best.solution.iter()).unwrap().is_empty());
    }
}

#[test]
fn the_work_limit_is_for_all_threads_together() {
    let (model, cost) = endless();
    let mut solver = model.solver().with_threads(4);
    let outcome = solver.minimize_with(cost, &Budget::default().with_work_limit(1_000_000)).unwrap();
    assert_eq!(outcome.stop_reason(), Some(StopReason::WorkLimit));
    assert!((1_000_000..1_500_000).contains(&solver.statistics().work), "{:?}", solver.statistics());
}

#[test]
fn cancelling_ends_the_improvements_with_its_reason() {
    let ((model, cost), token) = (endless(), CancelToken::new());
    let budget = Budget::default().with_cancel(token.clone());
    let mut steps = model.solver().with_threads(3).improvements_with(Objective::Minimize(cost), &budget).unwrap();
    assert!(steps.next().unwrap().is_ok());
    token.cancel();
    assert_eq!(steps.last(), Some(Err(StopReason::Cancelled)));
}

#[test]
fn dropping_the_improvements_ends_the_search() {
    let ((model, cost), looks) = (endless(), Arc::new(AtomicU64::new(0)));
    let counted = Arc::clone(&looks);
    let budget = Budget::default().with_progress(move |_| {
        counted.fetch_add(1, Relaxed);
        std::ops::ControlFlow::Continue(())
    });
    let mut steps = model.solver().with_threads(3).improvements_with(Objective::Minimize(cost), &budget).unwrap();
    assert!(steps.next().unwrap().is_ok());
    drop(steps);
    let at_the_end = looks.load(Relaxed);
    std::thread::sleep(std::time::Duration::from_millis(50));
    assert_eq!(looks.load(Relaxed), at_the_end);
}

#[test]
#[should_panic(expected = "a fault of the user's")]
fn a_panic_in_a_predicate_reaches_the_caller() {
    let mut model = Model::new();
    let vars = model.int_vars(2, 0..=9);
    model.post(Constraint::predicate(vars, |_| panic!("a fault of the user's"))).unwrap();
    _ = model.solver().with_threads(2).solve_with(&Budget::default());
}

#[test]
fn enumeration_and_unbounded_variables_keep_to_one_thread() {
    let (mut model, rows) = csp::queens(6);
    let budget = Budget::default();
    assert!(model.solver().with_threads(4).solutions_with(&budget).eq(model.solutions()));
    let above = model.unbounded_var();
    model.post(above.greater_than(rows[0])).unwrap();
    assert_eq!(model.solver().with_threads(4).minimize_with(above, &budget), model.minimize(above));
}
