//! A portfolio agrees with brute force.

use super::random_models::{Generator, brute_force};
use crate::model::objective::Objective;
use crate::model::restarts::Restarts;
use itertools::Itertools;
use proptest::prelude::*;
use search_support::Budget;

proptest! {
    #![proptest_config(super::cases(300))]

    #[test]
    fn verdicts(seed: u64, threads in 2..=4_usize) {
        let model = Generator::mixed(seed).model;
        let expected = brute_force(&model);
        let first = model.solver().with_threads(threads).with_seed(seed).solve_with(&Budget::default());
        prop_assert_eq!(first.is_found(), !expected.is_empty());
        prop_assert_eq!(first.is_impossible(), expected.is_empty());
        prop_assert!(first.found().is_none_or(|solution| expected.contains(&solution)));
    }

    #[test]
    fn optima(seed: u64, threads in 2..=4_usize, maximize: bool) {
        let mut generator = Generator::mixed(seed);
        let expr = generator.expr();
        let expected = brute_force(&generator.model);
        let sign = if maximize { -1 } else { 1 };
        let best = expected.iter().map(|solution| sign * expr.value(&solution.values)).min();
        // Restarts at every conflict make the first worker trade even in a tiny model.
        let solver = generator.model.solver().with_threads(threads).with_restarts(Restarts::Constant(1));
        let objective = if maximize { Objective::Maximize(expr.clone()) } else { Objective::Minimize(expr.clone()) };
        let Ok(mut improvements) = solver.improvements_with(objective, &Budget::default()) else { return Ok(()) };
        let mut costs = Vec::new();
        while let Some(step) = improvements.next() {
            let step = step.unwrap();
            prop_assert!(expected.contains(&step.solution));
            prop_assert_eq!(expr.value(&step.solution.values), i128::from(step.objective));
            prop_assert!(improvements.bound().map(|bound| sign * i128::from(bound)) <= best);
            costs.push(sign * i128::from(step.objective));
        }
        prop_assert!(costs.iter().tuple_windows().all(|(earlier, later)| earlier > later));
        prop_assert_eq!(costs.last().copied(), best);
        prop_assert_eq!(improvements.bound().map(|bound| sign * i128::from(bound)), best);
    }
}
