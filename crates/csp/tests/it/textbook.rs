//! Textbook search does just what the textbook says.

use crate::PLAIN;
use csp::{Budget, Constraint, Inference, Model, Search, Solver, ValueOrder, VariableOrder, queens};
use itertools::Itertools;

/// The variables, counted from 1, in the order in which the first solution assigned them.
fn order(solver: &Solver<'_>) -> Vec<usize> {
    let mut solutions = solver.solutions_with(&Budget::default());
    assert!(solutions.next().unwrap().is_ok());
    solutions.decisions().iter().map(|decision| decision.variable().index() + 1).collect()
}

#[test]
fn eight_queens() {
    let (model, rows) = queens(8);
    let mut plain = model.solver().with_search(PLAIN);
    assert_eq!(plain.solve_with(&Budget::default()).found().unwrap().values(&rows), [1, 5, 8, 6, 3, 7, 2, 4]);
    assert_eq!(order(&plain.clone().with_variable_order(VariableOrder::SmallestDomain)), [1, 2, 3, 4, 7, 5, 6, 8]);
    assert_eq!(plain.count_with(&Budget::default()).exact(), Some(92));
    assert_eq!(crate::count(&model), 92);
}

#[test]
fn closures_search_exactly_as_all_different_does() {
    let mut pairs = Model::new();
    let rows = pairs.int_vars(8, 1..=8);
    for (a, b) in (0..8).cartesian_product(0..8).filter(|(a, b)| a < b) {
        pairs
            .post(Constraint::binary(rows[a], rows[b], move |x, y| x != y && x.abs_diff(y) != (b - a) as u64))
            .unwrap();
    }
    let guesses = |model: &Model, inference| {
        let mut solver = model.solver().with_search(Search::Backtracking(inference));
        assert_eq!(solver.count_with(&Budget::default()).exact(), Some(92));
        solver.statistics().guesses
    };
    let [none, forward, arc] = [Inference::None, Inference::ForwardChecking, Inference::ArcConsistency];
    // Of the 2,057 safe placements of the first columns, all but the 92 solutions loop over 8 rows.
    assert_eq!([&pairs, &queens(8).0].map(|model| guesses(model, none)), [(2057 - 92) * 7; 2]);
    assert_eq!(guesses(&pairs, forward), guesses(&queens(8).0, forward));
    assert!(guesses(&pairs, arc) < guesses(&pairs, forward));
}

#[test]
fn degree_and_least_constraining_value() {
    let mut model = Model::new();
    let [a, hub, b] = [model.int_var(1..=2), model.int_var(1..=3), model.int_var([1, 3, 4])];
    model.post(hub.differs_from(a)).unwrap();
    model.post(hub.at_most(b - 2)).unwrap();
    let mut solver = model.solver().with_search(PLAIN).with_variable_order(VariableOrder::Degree);
    assert_eq!(order(&solver), [2, 1, 3]);
    assert_eq!(solver.solve_with(&Budget::default()).found().unwrap()[hub], 1);

    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.int_var(1..=5));
    model.post(x.at_least(y)).unwrap();
    let solver = model.solver().with_search(PLAIN).with_value_order(ValueOrder::LeastConstraining);
    assert_eq!(
        solver.solutions_with(&Budget::default()).flatten().map(|s| s[x]).dedup().collect_vec(),
        [5, 4, 3, 2, 1]
    );
}

#[test]
fn min_conflicts_places_100_000_queens() {
    for (size, seed) in [(8, 0), (8, 1), (50, 2), (100_000, 3)] {
        let (model, rows) = queens(size);
        let rows = model.solver().with_seed(seed).min_conflicts_with(&Budget::default()).found().unwrap().values(&rows);
        assert!(rows.iter().all(|row| (1..=size.into()).contains(row)));
        assert!([0, 1, -1].iter().all(|slope| rows.iter().zip(0..).map(|(row, at)| row + slope * at).all_unique()));
    }
    let stopped = queens(3).0.solver().min_conflicts_with(&Budget::default().with_work_limit(10_000));
    assert_eq!(stopped.stop_reason(), Some(csp::StopReason::WorkLimit));
}

#[test]
fn a_difference_of_variables_that_were_once_wide() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.int_var(0..=1 << 60));
    for comparison in [x.differs_from(y), x.at_most(1), y.at_most(1)] {
        model.post(comparison).unwrap();
    }
    assert_eq!(model.solver().with_search(PLAIN).count_with(&Budget::default()).exact(), Some(2));
}
