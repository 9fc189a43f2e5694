//! Cycles of inequalities are refuted at once, however wide the domains.

use crate::{ALL_SEARCHES, FULL_SEARCHES};
use csp::{Budget, Constraint, IntVar, Model, Outcome};
use itertools::Itertools;
use search_support::random::Rng;

const HUGE: i64 = 1_000_000_000_000;

fn brief() -> Budget {
    Budget::default().with_work_limit(1_000_000)
}

/// Each way to make a wide variable.
const KINDS: [fn(&mut Model) -> IntVar; 3] =
    [|model| model.int_var(0..=HUGE), |model| model.int_var(i64::MIN..=i64::MAX), Model::unbounded_var];

#[test]
fn short_cycles_are_refuted_by_every_search() {
    let cycles: [fn([IntVar; 3]) -> Vec<Constraint>; 9] = [
        |[x, y, _]| vec![x.less_than(y).into(), y.less_than(x).into()],
        |[x, y, z]| vec![(x + 7).at_most(y).into(), (y - 9).at_most(z).into(), (z + 3).at_most(x).into()],
        |[x, y, z]| vec![x.equals(y + 1).into(), y.equals(z + 1).into(), z.equals(x + 1).into()],
        |[x, y, z]| vec![(x + z).at_most(y).into(), y.at_most(x).into(), z.at_least(1).into()],
        |[x, y, _]| vec![(2 * x).less_than(3 * y).into(), (3 * y).less_than(2 * x).into()],
        |[x, y, z]| vec![Constraint::max([x, y], z), z.less_than(x).into()],
        |[x, y, z]| vec![Constraint::min([x, y], z), z.greater_than(x).into()],
        |[x, y, _]| vec![Constraint::abs(x, y), y.less_than(x).into()],
        |[x, y, _]| vec![Constraint::times(x, 1, y), y.less_than(x).into()],
    ];
    for ((case, cycle), (kind, make)) in cycles.iter().enumerate().cartesian_product(KINDS.iter().enumerate()) {
        let mut model = Model::new();
        for constraint in cycle([(); 3].map(|()| make(&mut model))) {
            model.post(constraint).unwrap();
        }
        for search in ALL_SEARCHES {
            let outcome = model.solver().with_search(search).solve_with(&brief());
            assert_eq!(outcome, Outcome::Impossible, "cycle {case}, kind {kind}, {search:?}");
        }
    }
}

#[test]
fn a_cycle_that_only_a_decision_reveals_refutes_the_whole_model() {
    for (make, search) in KINDS.into_iter().cartesian_product(FULL_SEARCHES) {
        let mut model = Model::new();
        let [x, y, z] = [(); 3].map(|()| make(&mut model));
        model.post((x + y).less_than(z)).unwrap();
        model.post(z.less_than(x + y)).unwrap();
        assert_eq!(model.solver().with_search(search).solve_with(&brief()), Outcome::Impossible, "{search:?}");
    }
}

#[test]
fn a_long_cycle_is_refuted_in_any_order() {
    for (kind, make) in KINDS.iter().enumerate() {
        let mut model = Model::new();
        let vars = (0..2000).map(|_| make(&mut model)).collect_vec();
        let mut links = vars.iter().circular_tuple_windows().collect_vec();
        Rng::new(1).shuffle(&mut links);
        for (&a, &b) in links {
            model.post(a.less_than(b)).unwrap();
        }
        for search in FULL_SEARCHES {
            assert_eq!(
                model.solver().with_search(search).solve_with(&brief()),
                Outcome::Impossible,
                "{kind} {search:?}"
            );
        }
    }
}

#[test]
fn a_cycle_that_a_decision_closes_refutes_only_that_decision() {
    for make in KINDS {
        let mut model = Model::new();
        let [up, down] = [(); 2].map(|()| model.bool_var());
        let [x, y] = [(); 2].map(|()| make(&mut model));
        model.post(x.less_than(y).when(!up)).unwrap();
        model.post(y.less_than(x).when(!down)).unwrap();
        for search in FULL_SEARCHES {
            let best = model.solver().with_search(search).minimize_with(up + down, &brief()).unwrap();
            assert_eq!(best.found().map(|best| best.objective), Some(1), "{search:?}");
        }
    }
}

/// Bellman-Ford over `(a, b, gap)` for `a + gap ≤ b`.
fn has_positive_cycle(count: usize, links: &[(usize, usize, i64)]) -> bool {
    let mut earliest = vec![0; count];
    for _ in 0..count {
        links.iter().for_each(|&(a, b, gap)| earliest[b] = i64::max(earliest[b], earliest[a] + gap));
    }
    links.iter().any(|&(a, b, gap)| earliest[a] + gap > earliest[b])
}

#[test]
fn the_fewest_links_to_drop_agree_with_bellman_ford() {
    for seed in 0..150 {
        let mut rng = Rng::new(seed);
        let links = (0..7).map(|_| (rng.index(4), rng.index(4), rng.below(9) as i64 - 3)).collect_vec();
        let is_consistent = |kept: &Vec<_>| !has_positive_cycle(4, kept);
        let most_kept = links.iter().copied().powerset().filter(is_consistent).map(|kept| kept.len() as i64).max();

        let mut model = Model::new();
        let vars = [(); 4].map(|()| KINDS[seed as usize % 3](&mut model));
        let kept = model.bool_vars(links.len());
        for (&(a, b, gap), &kept) in links.iter().zip(&kept) {
            model.post((vars[a] + gap).at_most(vars[b]).when(kept)).unwrap();
        }
        for search in FULL_SEARCHES {
            let total: csp::LinearExpr = kept.iter().copied().sum();
            let best = model.solver().with_search(search).maximize_with(total, &brief()).unwrap();
            assert_eq!(best.found().map(|best| best.objective), most_kept, "seed {seed}, {search:?}");
        }
    }
}
