//! Integers without bounds: the search starts near 0, and claims only what holds for all integers.

use crate::{ALL_SEARCHES, FULL_SEARCHES};
use csp::{Budget, Constraint, Count, IntVar, LinearExpr, Model, Objective, Outcome, StopReason, Task, ValueOrder};
use itertools::Itertools;
use search_support::random::Rng;

fn brief() -> Budget {
    Budget::default().with_work_limit(3_000_000)
}

const KINDS: [fn(&mut Model) -> IntVar; 2] = [Model::unbounded_var, |model| model.int_var(i64::MIN..=i64::MAX)];

#[test]
fn the_search_starts_at_zero_and_gives_each_value_once() {
    for (make, search) in KINDS.into_iter().cartesian_product(ALL_SEARCHES) {
        let mut model = Model::new();
        let a = make(&mut model);
        for order in [ValueOrder::Ascending, ValueOrder::Descending, ValueOrder::LowerHalf] {
            let mut solver = model.solver().with_search(search).with_value_order(order);
            assert_eq!(solver.solve_with(&brief()).map(|solution| solution[a]), Outcome::Found(0), "{search:?}");
            let first = solver.solutions_with(&brief()).take(129).map(|solution| solution.unwrap()[a]);
            assert_eq!(first.sorted().collect_vec(), (-64..=64).collect_vec(), "{search:?}");
        }
    }
}

#[test]
fn a_quadratic_has_two_roots() {
    for ((make, search), [p, q]) in
        KINDS.into_iter().cartesian_product(ALL_SEARCHES).cartesian_product([[2, 3], [-7, 4]])
    {
        let mut model = Model::new();
        let [a, square] = [(); 2].map(|()| make(&mut model));
        model.post(Constraint::times(a, a, square)).unwrap();
        model.post((square - (p + q) * a + p * q).equals(0)).unwrap();
        let roots = model.solver().with_search(search).solutions_with(&brief()).map_ok(|solution| solution[a]);
        assert_eq!(
            roots.collect::<Result<Vec<_>, _>>().map(|roots| roots.into_iter().sorted().collect_vec()),
            Ok(vec![p, q]),
            "{search:?}"
        );
    }
}

#[test]
fn the_least_square_is_proved() {
    for (make, search) in KINDS.into_iter().cartesian_product(ALL_SEARCHES) {
        let mut model = Model::new();
        let [a, offset, square] = [(); 3].map(|()| make(&mut model));
        model.post(offset.equals(a - 3)).unwrap();
        model.post(Constraint::times(offset, offset, square)).unwrap();
        let best = model.solver().with_search(search).minimize_with(square, &brief()).unwrap();
        assert_eq!(best.map(|best| (best.solution[a], best.objective)), Outcome::Found((3, 0)), "{search:?}");
    }
}

#[test]
fn an_unbounded_objective_has_no_optimum_and_no_bound() {
    for search in ALL_SEARCHES {
        let mut model = Model::new();
        let x = model.unbounded_var();
        model.post(x.at_least(0)).unwrap();
        let solver = model.solver().with_search(search);
        let mut steps = solver.improvements_with(Objective::Maximize(x.into()), &brief()).unwrap();
        assert_eq!(steps.by_ref().last(), Some(Err(StopReason::SizeBound)), "{search:?}");
        assert_eq!(steps.bound(), None);
        let least = solver.clone().minimize_with(2 * x + 1, &brief()).unwrap();
        assert_eq!(least.map(|best| best.objective), Outcome::Found(1), "{search:?}");
    }
}

#[test]
fn the_ends_of_a_stated_domain_are_true_optima() {
    let mut model = Model::new();
    let x = model.int_var(i64::MIN..=i64::MAX);
    for search in ALL_SEARCHES {
        let mut solver = model.solver().with_search(search);
        assert_eq!(solver.minimize_with(x, &brief()).unwrap().map(|best| best.objective), Outcome::Found(i64::MIN));
        assert_eq!(solver.maximize_with(x, &brief()).unwrap().map(|best| best.objective), Outcome::Found(i64::MAX));
    }
}

#[test]
fn solutions_beyond_64_bits_are_not_denied() {
    let beyond: [fn(IntVar, IntVar) -> Constraint; 4] = [
        |x, y| Constraint::times(x, x, y),
        |x, y| Constraint::pow(x, 3, y),
        |x, y| y.equals((1 << 40) * x).into(),
        |x, y| y.greater_than(x + i64::MAX).into(),
    ];
    for (constraint, search) in beyond.into_iter().cartesian_product(FULL_SEARCHES) {
        let mut model = Model::new();
        let [x, y] = [(); 2].map(|()| model.unbounded_var());
        model.post(x.at_least(1 << 40)).unwrap();
        model.post(constraint(x, y)).unwrap();
        let count = model.solver().with_search(search).count_with(&brief());
        assert_eq!(count, Count::Stopped { reason: StopReason::SizeBound, at_least: 0 }, "{model:?}");
    }
}

#[test]
fn no_variable_runs_off_before_the_others_widen() {
    let mut model = Model::new();
    let sides = [(); 3].map(|()| model.unbounded_var());
    let squares = [(); 3].map(|()| model.unbounded_var());
    for (side, square) in sides.into_iter().zip(squares) {
        model.post(side.at_least(1)).unwrap();
        model.post(Constraint::times(side, side, square)).unwrap();
    }
    model.post((squares[0] + squares[1]).equals(squares[2])).unwrap();
    for search in FULL_SEARCHES {
        let triple = model.solver().with_search(search).solve_with(&brief()).found().unwrap().values(&sides);
        assert_eq!(triple.into_iter().sorted().collect_vec(), [3, 4, 5]);
    }
}

#[test]
fn a_schedule_needs_no_horizon() {
    let mut model = Model::new();
    let [end, starts @ ..] = [(); 4].map(|()| model.unbounded_var());
    for (start, duration) in starts.into_iter().zip([30, 40, 50]) {
        model.post(start.at_least(0)).unwrap();
        model.post((start + duration).at_most(end)).unwrap();
    }
    model
        .post(Constraint::disjunctive(starts.into_iter().zip([30, 40, 50]).map(|(at, time)| Task::new(at, time))))
        .unwrap();
    for search in FULL_SEARCHES {
        let best = model.solver().with_search(search).minimize_with(end, &brief()).unwrap();
        assert_eq!(best.map(|best| best.objective), Outcome::Found(120));
    }
}

#[test]
fn local_search_starts_near_zero_too() {
    let mut model = Model::new();
    let [x, y] = [(); 2].map(|()| model.unbounded_var());
    model.post(Constraint::binary(x, y, |x, y| x > 20 && y == -x)).unwrap();
    let solution = model.solver().min_conflicts_with(&brief()).found().unwrap();
    assert!((21..1000).contains(&solution[x]) && solution[y] == -solution[x]);
}

/// Three variables under a few constraints with small numbers.
fn random_model(seed: u64, make: impl Fn(&mut Model) -> IntVar) -> (Model, IntVar) {
    let (mut model, mut rng) = (Model::new(), Rng::new(seed));
    let mut vars = [(); 3].map(|()| make(&mut model));
    let choice = model.bool_var();
    for _ in 0..2 + rng.below(4) {
        rng.shuffle(&mut vars);
        let ([a, b, c], kind) = (vars, rng.below(14));
        let mut small = || rng.below(7) as i64 - 3;
        let sum = [a, b, c].map(|var| small() * var).into_iter().sum::<LinearExpr>() + small();
        let constraint = match kind {
            0 => Constraint::times(a, b, c),
            1 => Constraint::times(a, a, c),
            2 => Constraint::abs(a, b),
            3 => Constraint::max([a, b], c),
            4 => Constraint::div(a, b, c),
            5 => Constraint::modulo(a, b, c),
            6 => Constraint::lex_less([a, b], [b, c]),
            7 => Constraint::element([a, b], choice.into(), c),
            8 => Constraint::member(a, small()..=3),
            9 => sum.at_most(0).exactly_when(choice),
            10 | 11 => sum.equals(0).into(),
            _ => sum.at_most(0).into(),
        };
        model.post(constraint).unwrap();
    }
    (model, vars[0])
}

#[test]
fn no_claim_is_contradicted_by_a_bounded_search() {
    let (budget, mut claims) = (Budget::default().with_work_limit(25_000), 0);
    for seed in 0..120 {
        let (bounded, _) = random_model(seed, |model| model.int_var(-60..=60));
        let (model, objective) = random_model(seed, Model::unbounded_var);
        let mut solver = model.solver().with_search(FULL_SEARCHES[seed as usize % 3]);
        if let Ok(all) = solver.solutions_with(&budget).collect::<Result<Vec<_>, _>>() {
            claims += 1;
            assert!(
                all.iter().all_unique() && all.iter().all(|one| model.check(one.iter()) == Ok(vec![])),
                "seed {seed}"
            );
            assert!(bounded.solutions().all(|one| all.contains(&one.unwrap())), "seed {seed}");
        }
        if let Outcome::Found(best) = solver.minimize_with(objective, &budget).unwrap() {
            claims += 1;
            let known = bounded.minimize(bounded.variables().nth(objective.index()).unwrap()).unwrap().found();
            assert!(known.is_none_or(|known| best.objective <= known.objective), "seed {seed}");
        }
    }
    assert!(claims > 30, "only {claims} searches ended with a proof");
}
