//! Sums of costs are proved optimal within little work, and the same on every run.

mod models;

use csp::{Budget, Search};
use models::Costed;

const WORK: u64 = 30_000_000;

#[track_caller]
fn optimum(Costed { model, cost }: &Costed) -> i64 {
    let outcome = model.minimize_with(cost.clone(), &Budget::default().with_work_limit(WORK)).unwrap();
    let best = outcome.into_result().unwrap();
    assert_eq!(model.check(best.solution.iter()), Ok(vec![]));
    best.objective
}

#[test]
fn both_ways_to_write_an_assignment_have_one_optimum() {
    for seed in 0..3 {
        assert_eq!(optimum(&models::assignment(25, seed)), optimum(&models::assignment_by_elements(25, seed)));
    }
}

/// Depth-first search has no relaxation.
#[test]
fn small_optima_agree_with_plain_search() {
    for seed in 0..3 {
        for costed in [
            models::set_cover(15, 25, seed),
            models::facility_location(4, 6, seed),
            models::generalised_assignment(3, 9, seed),
            models::roster(5, 2, seed),
            models::tour(8, seed),
        ] {
            let least = |search| {
                let mut solver = costed.model.solver().with_search(search);
                solver
                    .minimize_with(costed.cost.clone(), &Budget::default())
                    .unwrap()
                    .found()
                    .map(|best| best.objective)
            };
            assert_eq!(least(Search::Auto), least(Search::DepthFirst));
        }
    }
}

#[test]
fn larger_optima_are_proved() {
    for costed in [
        models::set_cover(80, 300, 1),
        models::facility_location(10, 30, 1),
        models::generalised_assignment(4, 30, 1),
        models::roster(15, 7, 1),
        models::tour(25, 1),
    ] {
        assert!(optimum(&costed) > 0);
    }
}

#[test]
fn a_work_limit_repeats_exactly() {
    let Costed { model, cost } = models::generalised_assignment(10, 60, 1);
    let run = || {
        let mut solver = model.solver();
        let outcome = solver.minimize_with(cost.clone(), &Budget::default().with_work_limit(300_000)).unwrap();
        assert_eq!(outcome.stop_reason(), Some(csp::StopReason::WorkLimit));
        format!("{outcome:?} {:?}", solver.statistics())
    };
    assert_eq!(run(), run());
}
