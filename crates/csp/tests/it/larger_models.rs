//! Models too large for brute force, which take the learning search through restarts and the dropping of clauses.

use crate::{FULL_SEARCHES, count};
use csp::{Budget, Conflict, Constraint, Explanation, IntVar, LinearExpr, Literal, Model, Propagator, Relation};
use csp::{Search, Store, Strength, Task};
use itertools::Itertools;
use proptest::prelude::*;
use search_support::random::Rng;

#[test]
fn learning_keeps_every_solution_through_clause_reduction() {
    let (model, _) = csp::queens(10);
    let mut solver = model.solver().with_search(Search::Learning);
    assert_eq!(solver.count_with(&Budget::default()).exact(), Some(724));
    assert!(solver.statistics().conflicts > 5000 && solver.statistics().restarts > 10);
}

#[test]
fn permutations_longer_than_a_word() {
    let mut model = Model::new();
    let near = |at: i64| at - 1..=at + 1;
    let [forward, backward] = [(); 2].map(|()| (0..150).map(|at| model.int_var(near(at))).collect_vec());
    model.post(Constraint::inverse(forward.clone(), backward)).unwrap();
    model.post(Constraint::all_different_with(forward.clone(), Strength::Domain)).unwrap();
    let moved = forward.iter().zip(0..).map(|(&var, at)| model.reify(var.differs_from(at)).unwrap()).collect_vec();
    model.post(moved.into_iter().sum::<LinearExpr>().at_most(2)).unwrap();
    assert_eq!(count(&model), 150, "no swap, or one of two neighbours");
}

/// `a < b`, with explanations.
struct Before(IntVar, IntVar);

impl Propagator for Before {
    fn variables(&self) -> Vec<IntVar> {
        vec![self.0, self.1]
    }

    fn holds(&self, values: &[i64]) -> bool {
        values[0] < values[1]
    }

    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        store.set_min(self.1, store.min(self.0) + 1)?;
        store.set_max(self.0, store.max(self.1) - 1)
    }

    fn explain(&self, literal: Option<Literal>, explanation: &mut Explanation<'_>) {
        let literal = literal.expect("it never fails outright");
        explanation.add(match literal.relation() {
            Relation::AtLeast => self.0.is_at_least(literal.value() - 1),
            _ => self.1.is_at_most(literal.value()),
        });
    }
}

#[test]
fn a_users_explanations_serve_learning() {
    let (mut model, rows) = csp::queens(9);
    model.post(Constraint::custom(Before(rows[0], rows[8]))).unwrap();
    assert_eq!(count(&model), 352 / 2);
}

/// The optimum, on which all searches agree, with a solution that passes the check.
fn optimum(model: &Model, objective: &LinearExpr) -> Option<i64> {
    let optima = FULL_SEARCHES.map(|search| {
        let best =
            model.solver().with_search(search).minimize_with(objective.clone(), &Budget::default()).unwrap().found()?;
        assert_eq!(model.check(best.solution.iter()), Ok(vec![]));
        Some(best.objective)
    });
    assert_eq!(optima, [optima[0]; 3]);
    optima[0]
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..ProptestConfig::with_cases(24) })]

    /// Edge finding and time-tabling against the plain statement that one of each pair comes first.
    #[test]
    fn one_machine_with_deadlines(seed: u64) {
        let mut rng = Rng::new(seed);
        let mut below = |bound| rng.below(bound) as i64;
        let jobs = (0..7).map(|_| (below(20), 2 + below(25), 1 + below(6), below(4))).collect_vec();
        let optima = [0, 1, 2].map(|form| {
            let mut model = Model::new();
            let starts = jobs.iter().map(|&(release, slack, ..)| model.int_var(release..=release + slack)).collect_vec();
            let tasks = starts.iter().zip(&jobs).map(|(&start, job)| Task::new(start, job.2));
            if form < 2 {
                model.post(if form == 0 { Constraint::disjunctive(tasks) } else { Constraint::cumulative(tasks, 1) }).unwrap();
            }
            for (a, b) in (0..7).cartesian_product(0..7).filter(|(a, b)| form == 2 && a < b) {
                let first = [(a, b), (b, a)].map(|(a, b)| model.reify((starts[a] + jobs[a].2).at_most(starts[b])).unwrap());
                model.post(Constraint::clause(first)).unwrap();
            }
            optimum(&model, &starts.iter().zip(&jobs).map(|(&start, job)| job.3 * start).sum())
        });
        prop_assert_eq!(optima, [optima[2]; 3]);
    }

    #[test]
    fn shortest_tours(seed: u64) {
        let mut rng = Rng::new(seed);
        let distances = [(); 8].map(|()| [(); 8].map(|()| rng.below(100) as i64));
        let mut model = Model::new();
        let (next, legs) = (model.int_vars(8, 0..8), model.int_vars(8, 0..100));
        model.post(Constraint::circuit(next.clone())).unwrap();
        for stop in 0..8 {
            model.post(Constraint::element(distances[stop], next[stop], legs[stop])).unwrap();
        }
        let length = |order: Vec<usize>| [&[0][..], &order, &[0]].concat().windows(2).map(|leg| distances[leg[0]][leg[1]]).sum();
        prop_assert_eq!(optimum(&model, &legs.into_iter().sum()), (1..8).permutations(7).map(length).min());
    }
}
