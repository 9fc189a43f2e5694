//! Benchmarks of `csp`'s searches. benches/peers times them beside Gecode and CP-SAT.

#[path = "../crates/csp/tests/it/costs/models.rs"]
mod costs;

use criterion::{Criterion, criterion_group, criterion_main};
use csp::{Budget, Constraint, Inference, IntVar, Model, Search, Task, VariableOrder};
use search_support::random::Rng;

/// A random square job shop, and its makespan.
fn job_shop(size: usize) -> (Model, IntVar) {
    let (mut model, mut rng) = (Model::new(), Rng::new(1));
    let horizon = 0..=100 * (size * size) as i64;
    let makespan = model.int_var(horizon.clone());
    let mut machines = vec![Vec::new(); size];
    for _ in 0..size {
        rng.shuffle(&mut machines);
        let mut next = makespan;
        for machine in &mut machines {
            let (start, duration) = (model.int_var(horizon.clone()), 1 + rng.below(99) as i64);
            model.post((start + duration).at_most(next)).unwrap();
            machine.push(Task::new(start, duration));
            next = start;
        }
    }
    for tasks in machines {
        model.post(Constraint::disjunctive(tasks)).unwrap();
    }
    (model, makespan)
}

fn searches(criterion: &mut Criterion) {
    let (mut group, budget) = (criterion.benchmark_group("csp"), Budget::default());
    group.sample_size(10);
    let (queens, _) = csp::queens(10);
    for search in [Search::DepthFirst, Search::Backtracking(Inference::ForwardChecking), Search::Learning] {
        let mut solver = queens.solver().with_search(search).with_variable_order(VariableOrder::SmallestDomain);
        group.bench_function(format!("all 10-queens/{search:?}"), |b| b.iter(|| solver.count_with(&budget)));
    }
    let (queens, _) = csp::queens(10_000);
    group.bench_function("10,000 queens by min-conflicts", |b| b.iter(|| queens.solver().min_conflicts_with(&budget)));
    let (shop, makespan) = job_shop(9);
    group.bench_function("9x9 job shop", |b| b.iter(|| shop.minimize(makespan)));
}

fn sums_of_costs(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("csp costs");
    group.sample_size(10);
    for (name, costs::Costed { model, cost }) in [
        ("30x30 assignment", costs::assignment(30, 1)),
        ("30x30 assignment by elements", costs::assignment_by_elements(30, 1)),
        ("cover of 200 by 1,000 sets", costs::set_cover(200, 1000, 1)),
        ("16 sites for 60 customers", costs::facility_location(16, 60, 1)),
        ("5 agents for 100 jobs", costs::generalised_assignment(5, 100, 1)),
        ("20 nurses for 14 days", costs::roster(20, 14, 1)),
        ("tour of 40 cities", costs::tour(40, 1)),
    ] {
        group.bench_function(name, |b| b.iter(|| model.minimize(cost.clone())));
    }
}

criterion_group!(benches, searches, sums_of_costs);
criterion_main!(benches);
