//! Faults that other solvers have had, and input that a model must refuse.

use crate::count;
use csp::{Budget, Constraint, Domain, Model, ModelError, Search, Strength, Task, Violation};

#[test]
fn products_do_not_wrap_at_32_bits() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.int_var(1..=10));
    model.post((214_748_365 * x - y).at_least(2_147_483_650)).unwrap();
    assert!(model.solve().is_impossible());
}

#[test]
fn wide_domains_take_little_memory() {
    for domain in [i32::MIN.into()..=i32::MAX.into(), i64::MIN..=i64::MAX] {
        let mut model = Model::new();
        let [x, y, z] = [(); 3].map(|()| model.int_var(domain.clone()));
        model.post((x + y).equals(z)).unwrap();
        for search in [Search::Learning, Search::DepthFirst] {
            let budget = Budget::default().with_memory_limit(10_000).with_work_limit(100);
            let solution = model.solver().with_search(search).solve_with(&budget).found().unwrap();
            assert_eq!(solution[x].checked_add(solution[y]), Some(solution[z]));
        }
    }
}

#[test]
fn a_wide_objective_is_not_walked_value_by_value() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.int_var(0..=1_000_000_000));
    model.post((x + y).at_most(1_500_000_000)).unwrap();
    for (objective, best) in [(x.into(), 1_000_000_000), (2 * x + 7, 2_000_000_007)] {
        let optimum = model.solver().maximize_with(objective, &Budget::default().with_work_limit(100_000)).unwrap();
        assert_eq!(optimum.found().map(|best| best.objective), Some(best));
    }
}

#[test]
fn a_remainder_takes_the_sign_of_the_dividend() {
    let mut model = Model::new();
    let [x, remainder] = [(); 2].map(|()| model.int_var(-5..=5));
    model.post(Constraint::modulo(x, 3, remainder)).unwrap();
    assert_eq!(count(&model), 11);
    assert!(model.solutions().flatten().all(|solution| solution[remainder] == solution[x] % 3));
}

#[test]
fn hopeless_models_are_impossible() {
    let mut empty = Model::new();
    let x = empty.int_var(Domain::default());
    empty.post(Constraint::abs(x, x)).unwrap();
    assert!(empty.solve().is_impossible() && empty.minimize(2 * x).unwrap().is_impossible());
    assert!(empty.solver().min_conflicts_with(&Budget::default()).is_impossible());

    let mut contradictory = Model::new();
    let x = contradictory.int_var(1..=3);
    for value in [1, 2] {
        contradictory.post(x.is(value)).unwrap();
    }
    assert_eq!(count(&contradictory), 0);
    assert_eq!(count(&Model::new()), 1);
}

#[test]
fn a_divisor_may_hold_zero() {
    let mut model = Model::new();
    let [divisor, quotient] = [model.int_var(-2..=2), model.int_var(-9..=9)];
    model.post(Constraint::div(7, divisor, quotient)).unwrap();
    assert_eq!((count(&model), count(&model)), (4, 4));
}

#[test]
fn a_variable_may_occur_twice() {
    let mut model = Model::new();
    let x = model.int_var(-3..=3);
    model.post(Constraint::times(x, x, x)).unwrap();
    assert_eq!(count(&model), 2);
    model.post(Constraint::all_different([x, x])).unwrap();
    assert_eq!(count(&model), 0);
}

#[test]
fn refusals_name_the_cause_and_change_nothing() {
    let foreign = Model::new().int_vars(5, 0..=1)[4];
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.int_var(0..=i64::MAX));
    let refused: [(Constraint, &str); 7] = [
        (foreign.is(1).into(), "x4 is not a variable of this model"),
        ((i64::MAX * x * 2).equals(y).into(), "comparison could overflow"),
        ((i64::MAX * x + i64::MAX * y).equals(0).into(), "comparison could overflow"),
        (Constraint::all_different_shifted([(x, 1)], Strength::Value), "all-different could overflow"),
        (Constraint::disjunctive([Task::new(x, 1)]), "disjunctive could overflow"),
        (Constraint::table([x, y], [[1]]), "needs a list of length 2, and was given one of 1"),
        (Constraint::inverse([x], [x, y]), "needs a list of length 1"),
    ];
    for (constraint, cause) in refused {
        let error = model.post(constraint).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert!(matches!(model.define(x + y), Err(ModelError::Overflow { .. })));
    assert!(model.reify((i64::MAX * x * 2).equals(y)).is_err());
    assert_eq!(model.minimize(foreign), Err(ModelError::UnknownVariable(foreign)));
    assert!(model.solver().with_hint([(foreign, 0)]).is_err() && model.check([(foreign, 0)]).is_err());
    assert_eq!((model.variables().len(), model.constraints().len()), (2, 0));
}

#[test]
fn a_check_lists_every_fault() {
    let mut model = Model::new();
    let [a, b, c, d] = [(); 4].map(|()| model.int_var(0..=5));
    model.post(a.less_than(b)).unwrap();
    model.post_named("sum", (a + b).equals(9)).unwrap();
    model.post(c.equals(d)).unwrap();
    let faults = model.check([(a, 3), (b, 2), (c, 6)]).unwrap();
    let texts: Vec<_> = faults.iter().map(Violation::to_string).collect();
    assert_eq!(
        texts,
        ["6 is not in the domain of x2", "x3 has no value", "constraint 0 is broken", "\"sum\" is broken"]
    );
    assert_eq!(model.check(model.solve().found().unwrap().iter()), Ok(vec![]));
}
