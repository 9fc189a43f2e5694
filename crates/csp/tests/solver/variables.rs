//! A variable never stands for another, and no count of variables aborts the program.

use csp::{Budget, Constraint, Model, ModelError};

#[test]
fn a_solution_knows_only_the_variables_that_its_model_had() {
    let (mut model, mut other) = (Model::new(), Model::new());
    let (own, foreign) = (model.int_var([1]), other.int_var([2]));
    let mut clone = model.clone();
    let (later, of_clone) = (model.int_var([3]), clone.int_var([4]));
    let solution = model.solve().found().unwrap();
    let too_late = model.int_var([5]);
    assert_eq!(solution.values(&[own, later]), [1, 3]);
    for unknown in [foreign, of_clone, too_late] {
        assert_eq!(solution.get(unknown), None);
        assert_eq!(solution.try_values(&[own, unknown]), Err(ModelError::UnknownVariable(unknown)));
    }
    let solution = clone.solve().found().unwrap();
    assert_eq!([own, of_clone, later].map(|var| solution.get(var)), [Some(1), Some(4), None]);
}

#[test]
#[should_panic(expected = "x0 is not a variable of this model: it was made after solving, or by another model")]
fn indexing_by_a_foreign_variable_names_the_cause() {
    let (model, _) = csp::queens(4);
    let _ = model.solve().found().unwrap()[Model::new().bool_var()];
}

#[test]
fn a_model_refuses_a_foreign_variable_with_the_index_of_its_own() {
    let mut model = Model::new();
    let (own, foreign) = (model.int_var(0..=9), Model::new().int_var(0..=9));
    let refusal = Some(ModelError::UnknownVariable(foreign));
    assert_eq!(model.post(own.equals(foreign)).err(), refusal);
    assert_eq!(model.post(Constraint::all_different([own, foreign])).err(), refusal);
    assert_eq!(model.minimize(foreign).err(), refusal);
    assert_eq!(model.maximize(own - foreign).err(), refusal);
    assert_eq!(model.check([(foreign, 1)]).err(), refusal);
    assert_eq!(model.domain(foreign), None);
}

#[test]
fn a_solution_is_a_hint_for_a_model_built_again() {
    let ((first, _), (second, _)) = (csp::queens(8), csp::queens(8));
    let solution = first.solutions().nth(40).unwrap().unwrap();
    assert_eq!(second.solver().with_hint(solution.iter()).unwrap().solve(&Budget::default()).found(), Some(solution));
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
