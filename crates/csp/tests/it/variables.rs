//! A variable is a position in a model, and no count of variables aborts the program.

use csp::{Budget, Constraint, Model, ModelError, Search};
use std::hash::{BuildHasher, RandomState};

#[test]
fn a_solution_knows_only_the_variables_that_its_model_had() {
    let mut model = Model::new();
    let own = model.int_var([1]);
    let solution = model.solve().found().unwrap();
    let too_late = model.int_var([5]);
    assert_eq!([own, too_late].map(|var| solution.get(var)), [Some(1), None]);
    assert_eq!(solution.try_values(&[own, too_late]), Err(ModelError::UnknownVariable(too_late)));
}

#[test]
#[should_panic(expected = "x0 is not a variable of this model: it was made after solving, or by another model")]
fn indexing_by_an_unknown_variable_names_the_cause() {
    let mut model = Model::new();
    let solution = model.solve().found().unwrap();
    let _ = solution[model.bool_var()];
}

#[test]
fn a_solution_has_no_value_for_another_models_variable() {
    let ((model, rows), (_, others)) = (csp::queens(6), csp::queens(6));
    let by_local_search = model.solver().min_conflicts_with(&csp::Budget::default()).found().unwrap();
    for solution in [model.solve().found().unwrap(), by_local_search] {
        assert!(solution.try_values(&rows).is_ok());
        assert_eq!(solution.get(others[0]), None);
    }
    assert_eq!((rows[0], format!("{:?}", rows[0])), (others[0], format!("{:?}", others[0])));
}

#[test]
fn a_variable_serves_in_a_clone_that_grew_in_the_same_way() {
    let mut model = Model::new();
    let x = model.int_var(1..=3);
    let mut clone = model.clone();
    let y = model.int_var(1..=3);
    clone.int_var(1..=3);
    model.post(x.less_than(y)).unwrap();
    clone.post(Constraint::all_different([x, y])).unwrap();
    assert_eq!([model.count().exact(), clone.count().exact()], [Some(3), Some(6)]);
    assert_eq!(clone.maximize(x - y).unwrap().found().unwrap().solution.values(&[x, y]), [3, 1]);
}

#[test]
fn variables_serve_in_a_model_built_again_even_with_other_domains() {
    let ((small, rows), (large, more_rows)) = (csp::queens(4), csp::queens(8));
    let hint = rows.iter().copied().zip([1, 5, 8, 6]);
    let mut solver = large.solver().with_search(Search::DepthFirst).with_hint(hint).unwrap();
    let solution = solver.solve_with(&Budget::default()).found().unwrap();
    assert_eq!(solution.values(&more_rows[..4]), [1, 5, 8, 6]);
    assert_eq!(small.check(rows.iter().copied().zip([2, 4, 1, 3])), Ok(Vec::new()));
}

#[test]
fn variables_compare_hash_and_print_by_position_alone() {
    let ((_, first), (_, second)) = (csp::queens(4), csp::queens(5));
    let hasher = RandomState::new();
    assert_eq!(first[..], second[..4]);
    assert!(second[0] < first[1] && first[1] < second[2]);
    assert_eq!(hasher.hash_one(first[3]), hasher.hash_one(second[3]));
    assert_eq!(format!("{0} {0:?}", first[3]), "x3 IntVar(3)");
}

#[test]
fn a_definition_does_not_take_an_unknown_variable_for_its_own() {
    let mut model = Model::new();
    let unbounded = model.unbounded_var();
    let next = model.clone().int_var(0..=9);
    let refusal = Some(ModelError::UnknownVariable(next));
    assert_eq!(model.define(unbounded + next).err(), refusal);
    assert_eq!(model.reify(next.at_most(3)).err(), refusal);
    assert_eq!(model.variables().len(), 1);
}

#[test]
fn a_bad_objective_is_refused_whatever_the_budget() {
    let mut model = Model::new();
    let x = model.int_var(0..=9);
    let unknown = model.clone().int_var(0..=9);
    let spent = Budget::default().with_memory_limit(0);
    assert_eq!(model.minimize_with(x + unknown, &spent), Err(ModelError::UnknownVariable(unknown)));
    assert!(matches!(model.maximize_with(x * i64::MAX, &spent), Err(ModelError::Overflow { .. })));
}

#[test]
fn a_solution_is_a_hint_for_a_model_built_again() {
    let ((first, _), (second, _)) = (csp::queens(8), csp::queens(8));
    let solution = first.solutions().nth(40).unwrap().unwrap();
    assert_eq!(
        second.solver().with_hint(solution.iter()).unwrap().solve_with(&Budget::default()).found(),
        Some(solution)
    );
}

#[test]
fn too_many_variables_are_an_error() {
    let mut model = Model::new();
    for count in [usize::MAX, Model::MAX_VARIABLES + 1] {
        assert_eq!(model.try_int_vars(count, 0..=1), Err(ModelError::TooManyVariables));
        assert_eq!(model.try_bool_vars(count), Err(ModelError::TooManyVariables));
    }
    assert_eq!(model.variables().len(), 0);
    assert_eq!(csp::try_queens(u32::MAX).err(), Some(ModelError::TooManyVariables));
}

#[test]
#[should_panic(expected = "there is no room for so many variables")]
fn the_twin_that_cannot_fail_names_the_cause() {
    csp::queens(u32::MAX);
}
