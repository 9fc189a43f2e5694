//! The simplex method agrees with a plain exact twin, which tries every vertex.

use crate::engine::presolve::effort::Effort;
use crate::engine::relaxation::simplex::dual::Verdict;
use crate::engine::relaxation::simplex::factor::Entry;
use crate::engine::relaxation::simplex::tableau::Tableau;
use itertools::Itertools;
use proptest::collection::vec;
use proptest::prelude::*;
use search_support::Budget;
use search_support::meter::Meter;
use search_support::random::Rng;

const COLUMNS: usize = 3;
const TOLERANCE: f64 = 1e-6;

/// `lower ≤ coefficients · x ≤ upper`
#[derive(Clone, Debug)]
struct Slab {
    coefficients: Vec<i64>,
    lower: i64,
    upper: i64,
}

impl Slab {
    fn add_to(&self, tableau: &mut Tableau) {
        let nonzeros = self.coefficients.iter().enumerate().filter(|&(_, &value)| value != 0);
        let entries = nonzeros.map(|(at, &value)| Entry { at, value: value as f64 }).collect();
        tableau.add_row(entries, self.lower as f64..=self.upper as f64);
    }
}

fn dot(a: &[i64], b: &[i64]) -> i64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn determinant(matrix: &[Vec<i64>]) -> i64 {
    let diagonals = |at: usize| {
        let (next, last) = ((at + 1) % 3, (at + 2) % 3);
        matrix[0][at] * (matrix[1][next] * matrix[2][last] - matrix[1][last] * matrix[2][next])
    };
    (0..3).map(diagonals).sum()
}

/// The least cost over the vertices, each found by Cramer's rule.
fn least_cost(costs: &[i64], slabs: &[Slab]) -> Option<f64> {
    let planes = slabs.iter().flat_map(|slab| [(slab, slab.lower), (slab, slab.upper)]);
    let vertex_cost = |planes: Vec<(&Slab, i64)>| {
        let with_bounds_in = |replaced: Option<usize>| {
            let entry = |&(slab, bound): &(&Slab, i64), at: usize| {
                if Some(at) == replaced { bound } else { slab.coefficients[at] }
            };
            determinant(&planes.iter().map(|plane| (0..COLUMNS).map(|at| entry(plane, at)).collect()).collect_vec())
        };
        let (scale, sign) = (with_bounds_in(None).abs(), with_bounds_in(None).signum());
        let scaled = (0..COLUMNS).map(|at| sign * with_bounds_in(Some(at))).collect_vec();
        let holds = |slab: &Slab| (slab.lower * scale..=slab.upper * scale).contains(&dot(&slab.coefficients, &scaled));
        (scale > 0 && slabs.iter().all(holds)).then(|| dot(costs, &scaled) as f64 / scale as f64)
    };
    planes.combinations(COLUMNS).filter_map(vertex_cost).reduce(f64::min)
}

/// The least value, within `bounds`, of the costs plus these multiples of the rows, less the same of their sides.
fn dual_bound(costs: &[i64], rows: &[Slab], bounds: &[(i64, i64)], multipliers: &[f64]) -> f64 {
    let weighted = || rows.iter().zip(multipliers.iter().copied());
    let sides: f64 = weighted().map(|(row, by)| (by * row.lower as f64).max(by * row.upper as f64)).sum();
    let least_term = |(at, &(lower, upper)): (usize, &(i64, i64))| {
        let reduced = costs[at] as f64 + weighted().map(|(row, by)| by * row.coefficients[at] as f64).sum::<f64>();
        (reduced * lower as f64).min(reduced * upper as f64)
    };
    bounds.iter().enumerate().map(least_term).sum::<f64>() - sides
}

fn new_tableau(costs: &[i64]) -> Tableau {
    Tableau::new(&costs.iter().map(|&cost| cost as f64).collect_vec(), 1 << 16)
}

fn solve(tableau: &mut Tableau, bounds: &[(i64, i64)]) -> Verdict {
    for (column, &(lower, upper)) in bounds.iter().enumerate() {
        tableau.set_bounds(column, lower as f64..=upper as f64);
    }
    tableau.solve(f64::INFINITY, &mut Effort::new(&mut Meter::new(&Budget::default()), u64::MAX)).unwrap()
}

fn range(widest: i64) -> impl Strategy<Value = (i64, i64)> {
    (-widest..=1, 0..=2 * widest).prop_map(|(lower, span)| (lower, lower + span))
}

fn row() -> impl Strategy<Value = Slab> {
    (vec(-4..=4i64, COLUMNS), range(8)).prop_map(|(coefficients, (lower, upper))| Slab { coefficients, lower, upper })
}

proptest! {
    #![proptest_config(super::cases(200))]

    /// Each step adds a row, moves every bound either way, and may drop the slack rows.
    #[test]
    fn warm_solves_are_exact(
        costs in vec(-5..=5i64, COLUMNS),
        steps in vec((row(), vec(range(3), COLUMNS), any::<bool>()), 1..6),
    ) {
        let (mut tableau, mut rows) = (new_tableau(&costs), Vec::<Slab>::new());
        for (row, bounds, sheds) in steps {
            row.add_to(&mut tableau);
            rows.push(row);
            let unit = |column: usize| (0..COLUMNS).map(|at| i64::from(at == column)).collect_vec();
            let side = |(at, &(lower, upper)): (usize, &(i64, i64))| Slab { coefficients: unit(at), lower, upper };
            let sides = bounds.iter().enumerate().map(side);
            match (solve(&mut tableau, &bounds), least_cost(&costs, &sides.chain(rows.clone()).collect_vec())) {
                (Verdict::Optimal, Some(least)) => {
                    prop_assert!((tableau.cost() - least).abs() < TOLERANCE);
                    let bound = dual_bound(&costs, &rows, &bounds, &tableau.multipliers());
                    prop_assert!((bound - least).abs() < TOLERANCE);
                }
                (Verdict::Infeasible(ray), None) => prop_assert!(dual_bound(&[0; COLUMNS], &rows, &bounds, &ray) > 0.0),
                (verdict, least) => prop_assert!(false, "{:?} where the least cost is {:?}", verdict, least),
            }
            if sheds {
                let kept = (0..rows.len()).map(|row| !tableau.is_slack(row)).collect_vec();
                tableau.retain_rows(&kept);
                rows = rows.into_iter().zip(kept).filter_map(|(row, is_kept)| is_kept.then_some(row)).collect();
            }
        }
    }
}

/// These take hundreds of pivots, with fill in the factor. A feasible point that costs its dual bound is optimal.
#[test]
fn larger_programs_meet_their_dual_bounds() {
    let (mut rng, columns) = (Rng::new(1), 150);
    for _ in 0..3 {
        let costs = (0..columns).map(|_| rng.below(41) as i64 - 20).collect_vec();
        let planted = (0..columns).map(|_| rng.below(4) as i64).collect_vec();
        let (mut tableau, mut rows) = (new_tableau(&costs), Vec::new());
        for _ in 0..80 {
            let coefficient = |_| if rng.below(8) == 0 { rng.below(19) as i64 - 9 } else { 0 };
            let coefficients = (0..columns).map(coefficient).collect_vec();
            let lower = dot(&coefficients, &planted);
            let row = Slab { coefficients, lower, upper: lower + rng.below(3) as i64 };
            row.add_to(&mut tableau);
            rows.push(row);
        }
        let bounds = vec![(0, 3); columns];
        assert_eq!(solve(&mut tableau, &bounds), Verdict::Optimal);
        for row in &rows {
            let activity: f64 = tableau.point().zip(&row.coefficients).map(|(value, &by)| value * by as f64).sum();
            assert!(row.lower as f64 - 1e-4 < activity && activity < row.upper as f64 + 1e-4);
        }
        assert!((dual_bound(&costs, &rows, &bounds, &tableau.multipliers()) - tableau.cost()).abs() < 1e-4);
    }
}
