//! Every search agrees with brute force.

use super::random_models::{Generator, KINDS, brute_force};
use crate::engine::search::diagnosis::Diagnosis;
use crate::engine::search::options::{Inference, Search};
use crate::engine::search::solver::Solver;
use crate::engine::search::waterfall::Waterfall;
use crate::model::objective::Objective;
use crate::model::order::{ValueOrder, VariableOrder};
use crate::model::problem::Model;
use crate::model::restarts::Restarts;
use crate::model::solution::Solution;
use itertools::Itertools;
use proptest::prelude::*;
use search_support::random::Rng;
use search_support::{Budget, Outcome};

const SEARCHES: [Search; 7] = [
    Search::LearningInOrder,
    Search::Auto,
    Search::DepthFirst,
    Search::Learning,
    Search::Backtracking(Inference::None),
    Search::Backtracking(Inference::ForwardChecking),
    Search::Backtracking(Inference::ArcConsistency),
];

/// Each search, half of them with random orders.
fn solvers(model: &Model, seed: u64) -> [Solver<'_>; 7] {
    use {ValueOrder as Val, VariableOrder as Var};
    let mut rng = Rng::new(seed);
    let variables = [
        Var::First,
        Var::SmallestDomain,
        Var::LargestDomain,
        Var::Degree,
        Var::SmallestDomainThenDegree,
        Var::SmallestMin,
        Var::LargestMax,
        Var::MaxRegret,
        Var::WeightedDegree,
        Var::Random,
    ];
    let values = [
        Val::Ascending,
        Val::Descending,
        Val::Median,
        Val::Middle,
        Val::LowerHalf,
        Val::UpperHalf,
        Val::LeastConstraining,
        Val::Random,
    ];
    SEARCHES.map(|search| {
        // Restarts at every conflict bring even a tiny model to its neighbourhoods.
        let restarts = if rng.below(2) == 0 { Restarts::Constant(1) } else { Restarts::default() };
        let solver = model.solver().with_search(search).with_seed(seed).with_restarts(restarts);
        if rng.below(2) == 0 {
            return solver;
        }
        let solver = solver.with_variable_order(rng.choose(&variables).unwrap().clone());
        solver.with_value_order(rng.choose(&values).unwrap().clone())
    })
}

fn all(solver: &Solver<'_>) -> Vec<Solution> {
    solver.solutions_with(&Budget::default()).map(Result::unwrap).sorted().collect()
}

proptest! {
    #![proptest_config(super::cases(3000))]

    #[test]
    fn each_constraint_alone(seed: u64, kind in 0..KINDS) {
        let mut generator = Generator::new(seed);
        generator.post(kind);
        let expected = brute_force(&generator.model);
        for solver in solvers(&generator.model, seed) {
            prop_assert_eq!(&all(&solver), &expected, "{:?}", solver);
        }
    }
}

proptest! {
    #![proptest_config(super::cases(1000))]

    #[test]
    fn mixed_models(seed: u64) {
        let model = Generator::mixed(seed).model;
        let expected = brute_force(&model);
        for mut solver in solvers(&model, seed) {
            prop_assert_eq!(&all(&solver), &expected, "{:?}", solver);
            let first = solver.solve_with(&Budget::default());
            prop_assert_eq!(first.is_impossible(), expected.is_empty());
            prop_assert!(first.found().is_none_or(|solution| expected.contains(&solution)));
        }
        match model.solver().with_seed(seed).min_conflicts_with(&Budget::default().with_work_limit(10_000)) {
            Outcome::Found(solution) => prop_assert!(expected.contains(&solution)),
            Outcome::Impossible => prop_assert!(expected.is_empty()),
            Outcome::Stopped { partial, .. } => prop_assert_eq!(partial.len(), model.variables().len()),
        }
    }

    #[test]
    fn optima(seed: u64, maximize: bool) {
        let mut generator = Generator::mixed(seed);
        let expr = if seed % 2 == 0 { generator.expr() } else { generator.var().into() };
        let expected = brute_force(&generator.model);
        let sign = if maximize { -1 } else { 1 };
        let best = expected.iter().map(|solution| sign * expr.value(&solution.values)).min();
        for solver in solvers(&generator.model, seed) {
            let objective = [Objective::Minimize, Objective::Maximize][usize::from(maximize)](expr.clone());
            let Ok(mut improvements) = solver.improvements_with(objective, &Budget::default()) else { continue };
            let mut steps = Vec::new();
            while let Some(step) = improvements.next() {
                steps.push(step.unwrap());
                prop_assert!(improvements.bound().map(|bound| sign * i128::from(bound)) <= best);
            }
            prop_assert_eq!(improvements.bound().map(|bound| sign * i128::from(bound)), best);
            let costs = steps.iter().map(|step| sign * i128::from(step.objective)).collect_vec();
            prop_assert!(costs.is_sorted_by(|a, b| a > b));
            prop_assert_eq!(costs.last().copied(), best, "{:?}", solver);
            for step in steps {
                prop_assert!(expected.contains(&step.solution));
                prop_assert_eq!(expr.value(&step.solution.values), i128::from(step.objective));
            }
        }
    }

    #[test]
    fn initial_assignments_bind_and_hints_do_not(seed: u64) {
        let mut generator = Generator::mixed(seed);
        let [initial, hint] = [(); 2].map(|()| (generator.var(), generator.value()));
        let mut expected = brute_force(&generator.model);
        if let Some(earlier) = generator.rng.choose(&expected) {
            for search in SEARCHES {
                let mut solver = generator.model.solver().with_search(search).with_hint(earlier.iter()).unwrap();
                prop_assert_eq!(solver.solve_with(&Budget::default()), Outcome::Found(earlier.clone()));
            }
        }
        expected.retain(|solution| solution[initial.0] == initial.1);
        for solver in solvers(&generator.model, seed) {
            prop_assert_eq!(&all(&solver.with_initial([initial]).unwrap().with_hint([hint]).unwrap()), &expected);
        }
    }

    #[test]
    fn a_waterfall_is_undone_on_backtracking(seed: u64) {
        let mut generator = Generator::mixed(seed);
        let [condition, consequence] = [(); 2].map(|()| generator.literal());
        let mut expected = brute_force(&generator.model);
        expected.retain(|s| !condition.holds_for(s[condition.var]) || consequence.holds_for(s[consequence.var]));
        let waterfall = Waterfall::new()
            .then(move |store| if store.is_true(condition) { store.enforce(consequence) } else { Ok(()) });
        for solver in solvers(&generator.model, seed) {
            prop_assert_eq!(&all(&solver.with_waterfall(waterfall.clone())), &expected);
        }
    }

    #[test]
    fn distinguishing_variables_give_each_of_their_assignments_once(seed: u64) {
        let mut generator = Generator::mixed(seed);
        let vars = vec![generator.var(), generator.var()];
        let seen = |solutions: Vec<Solution>| solutions.into_iter().map(|solution| solution.values(&vars)).sorted();
        let expected = seen(brute_force(&generator.model)).dedup().collect_vec();
        for search in [Search::DepthFirst, Search::Learning] {
            let solver = generator.model.solver().with_search(search).distinguished_by(vars.clone());
            prop_assert_eq!(&seen(all(&solver)).collect_vec(), &expected);
        }
    }

    #[test]
    fn conflicting_names_are_minimal(seed: u64, extra in prop::collection::vec(0..KINDS, 3)) {
        let mut generator = Generator::mixed(seed);
        extra.into_iter().for_each(|kind| generator.post(kind));
        let model = generator.model;
        let is_solvable = |names: &[String]| {
            let kept = model.constraints().filter(|&(id, _)| names.iter().any(|name| model.name(id) == Some(name)));
            let constraints = kept.map(|(_, constraint)| constraint.clone()).collect();
            let mut relaxed = model.clone();
            relaxed.constraints = constraints;
            !brute_force(&relaxed).is_empty()
        };
        match model.diagnose_with(&Budget::default()) {
            Diagnosis::Conflict(names) => {
                prop_assert!(!is_solvable(&names));
                for at in 0..names.len() {
                    prop_assert!(is_solvable(&[&names[..at], &names[at + 1..]].concat()));
                }
            }
            other => prop_assert!(matches!(other, Diagnosis::Solvable(s) if brute_force(&model).contains(&s))),
        }
    }
}
