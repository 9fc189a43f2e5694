//! Contradictions of counting and of parity are found without a search, and linear systems bound their variables.

use crate::FULL_SEARCHES;
use csp::{Budget, Configurator, Constraint, IntVar, LinearExpr, Model};
use itertools::Itertools;

#[track_caller]
fn assert_refuted_at_once(model: &Model) {
    for search in FULL_SEARCHES {
        let mut solver = model.solver().with_search(search);
        assert!(solver.solve_with(&Budget::default().with_work_limit(1_000_000)).is_impossible(), "{search:?}");
        assert_eq!(solver.statistics().decisions, 0, "{search:?}");
    }
}

fn sum(vars: impl IntoIterator<Item = IntVar>) -> LinearExpr {
    vars.into_iter().sum()
}

/// Each shift has one nurse. Returns, for each nurse, whether she has each shift.
fn shifts(model: &mut Model, shifts: usize, nurses: usize) -> Vec<Vec<IntVar>> {
    let works = (0..nurses).map(|_| model.int_vars(shifts, 0..=1)).collect_vec();
    for shift in 0..shifts {
        model.post(sum(works.iter().map(|nurse| nurse[shift])).equals(1)).unwrap();
    }
    works
}

#[test]
fn a_roster_one_nurse_short() {
    for (count, nurses, each) in [(10, 9, 1), (40, 39, 1), (31, 6, 5)] {
        let mut model = Model::new();
        for nurse in shifts(&mut model, count, nurses) {
            model.post(sum(nurse).at_most(each)).unwrap();
        }
        assert_refuted_at_once(&model);
    }
}

#[test]
fn a_roster_stated_by_choices() {
    let mut model = Model::new();
    let works = (0..19).map(|_| model.bool_vars(20)).collect_vec();
    for shift in 0..20 {
        model.post(Constraint::exactly_one(works.iter().map(|nurse| nurse[shift]))).unwrap();
    }
    for nurse in works {
        model.post(Constraint::at_most_one(nurse)).unwrap();
    }
    assert_refuted_at_once(&model);
    let budget = Budget::default().with_work_limit(1_000_000);
    assert!(Configurator::new(model).solve_with(&[], &budget).unwrap().is_impossible());
}

#[test]
fn a_limit_stated_pair_by_pair() {
    let mut model = Model::new();
    for nurse in shifts(&mut model, 15, 14) {
        for pair in nurse.into_iter().combinations(2) {
            model.post(Constraint::clause([pair[0].is(0), pair[1].is(0)])).unwrap();
        }
    }
    assert_refuted_at_once(&model);
}

#[test]
fn a_roster_with_just_enough_nurses_keeps_its_solutions() {
    let mut model = Model::new();
    for nurse in shifts(&mut model, 5, 5) {
        model.post(sum(nurse).at_most(1)).unwrap();
    }
    assert_eq!(crate::count(&model), 120);
}

#[test]
fn no_number_is_both_even_and_odd() {
    for is_bounded in [false, true] {
        let mut model = Model::new();
        let [x, y, z] = [(); 3].map(|()| if is_bounded { model.int_var(0..=1 << 40) } else { model.unbounded_var() });
        model.post(x.equals(2 * y)).unwrap();
        model.post(x.equals(2 * z + 1)).unwrap();
        assert!(model.solve_with(&Budget::default().with_work_limit(100_000)).is_impossible());
    }
}

#[test]
fn a_diamond_bounds_its_variables() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.unbounded_var());
    for side in [x + y, x - y, y - x, -x - y] {
        model.post(side.at_most(3)).unwrap();
    }
    assert_eq!(model.count().exact(), Some(25));
    assert_eq!(model.maximize(x).unwrap().into_result().unwrap().objective, 3);
}
