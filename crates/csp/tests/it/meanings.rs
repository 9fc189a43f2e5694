//! Each constraint means what its documentation says: counts known from combinatorics, and promised strengths.

use crate::count;
use csp::{Automaton, Budget, Constraint, IntVar, Model, Search, Strength, Task};
use itertools::Itertools;
use proptest::prelude::*;

/// The number of solutions of one constraint on `vars` variables over `0..values`.
#[track_caller]
fn ways(vars: usize, values: i64, constraint: impl FnOnce(Vec<IntVar>) -> Constraint) -> u64 {
    let mut model = Model::new();
    let vars = model.int_vars(vars, 0..values);
    model.post(constraint(vars)).unwrap();
    count(&model)
}

#[test]
fn known_counts() {
    assert_eq!(ways(4, 6, Constraint::all_different), 6 * 5 * 4 * 3);
    assert_eq!(ways(7, 9, Constraint::circuit), 720);
    assert_eq!(ways(10, 5, |v| Constraint::inverse(v[..5].to_vec(), v[5..].to_vec())), 120);
    assert_eq!(ways(7, 7, |v| Constraint::inverse(v.clone(), v)), 232, "involutions");
    assert_eq!(ways(6, 3, |v| Constraint::lex_less(v[..3].to_vec(), v[3..].to_vec())), 27 * 26 / 2);
    assert_eq!(ways(6, 3, |v| Constraint::lex_at_most(v[..3].to_vec(), v[3..].to_vec())), 27 * 28 / 2);
    assert_eq!(ways(6, 4, |v| Constraint::cardinality(v, [(0, 2), (1, 1)])), 15 * 4 * 8);
    assert_eq!(ways(4, 4, |v| Constraint::element(v[..2].to_vec(), v[2], v[3])), 32);
    assert_eq!(ways(3, 5, |v| Constraint::max([v[0], v[1]], v[2])), 25);
    assert_eq!(ways(2, 100, |v| Constraint::pow(v[0], v[1], 64)), 4);
    assert_eq!(ways(3, 5, |v| Constraint::disjunctive(v.into_iter().map(|start| Task::new(start, 2)))), 6);
    assert_eq!(ways(4, 2, |v| Constraint::cumulative(v.into_iter().map(|s| Task::new(s, 1).with_usage(2)), 5)), 6);
    let no_two_ones = Automaton::new(7, [(7, 0, 7), (7, 1, 40), (40, 0, 7)], [7, 40]);
    assert_eq!(ways(10, 2, |v| Constraint::regular(v, &no_two_ones)), 144, "a Fibonacci number");
    let all_pairs = (0..5).cartesian_product(0..5).filter(|(a, b)| a <= b);
    let spanning = |v: Vec<IntVar>| {
        let chosen = all_pairs.zip(v).map(|((a, b), var)| (a, b, var.is_at_least((a != b).into())));
        Constraint::connected(chosen)
    };
    assert_eq!(ways(15, 2, spanning), 728 << 5, "connected graphs on five nodes, and five variables left free");
}

#[test]
fn powers_with_exponents_below_one() {
    let power = |base, exponent| {
        let mut model = Model::new();
        let power = model.int_var(-9..=9);
        model.post(Constraint::pow(base, exponent, power)).unwrap();
        model.solve().found().map(|solution| solution[power])
    };
    assert_eq!([power(0, 0), power(2, -1), power(-1, -3), power(0, -1)], [Some(1), Some(0), Some(-1), None]);
}

proptest! {
    /// At domain strength, search over one constraint never meets a dead end.
    #[test]
    fn domain_strength_is_complete(
        domains in prop::collection::vec(prop::collection::vec(0..7i64, 1..5), 1..7),
        rows in prop::collection::vec(prop::array::uniform6(0..7i64), 0..400),
        transitions in prop::collection::vec((0..4usize, 0..7i64, 0..4usize), 0..30),
    ) {
        for (kind, scale) in [(0, 1), (0, 1000), (1, 1), (2, 1)] {
            let mut model = Model::new();
            let vars = domains.iter().map(|values| model.int_var(values.iter().map(|v| v * scale).collect_vec())).collect_vec();
            let constraint = match kind {
                0 => Constraint::all_different_with(vars, Strength::Domain),
                1 => Constraint::table(vars, rows.iter().map(|row| &row[..domains.len()])),
                _ => Constraint::regular(vars, &Automaton::new(0, transitions.clone(), [1, 2])),
            };
            model.post(constraint).unwrap();
            let mut solver = model.solver().with_search(Search::DepthFirst);
            prop_assert!(solver.count_with(&Budget::default()).exact().is_some());
            prop_assert_eq!(solver.statistics().conflicts, 0);
        }
    }
}
