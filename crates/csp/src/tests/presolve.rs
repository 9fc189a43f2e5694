//! Presolve loses no solution.

use super::random_models::brute_force;
use crate::engine::presolve::projection::narrow_unbounded;
use crate::model::constraint::Constraint;
use crate::model::expr::LinearExpr;
use crate::model::problem::Model;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::subsequence;
use search_support::Budget;
use search_support::meter::Meter;

proptest! {
    #![proptest_config(super::cases(500))]

    /// The rows and the columns of a grid are two families of counts.
    #[test]
    fn counting_keeps_the_number_of_solutions(
        limits in vec((0..=3i64, 0..3usize, any::<bool>()), 7),
        conflicts in vec(subsequence((0..12).collect::<Vec<usize>>(), 2), 0..8),
    ) {
        let mut model = Model::new();
        let cells = model.int_vars(12, 0..=1);
        for (line, (limit, relation, is_negated)) in limits.into_iter().enumerate() {
            let is_in_line = |at: &usize| if line < 3 { at / 4 == line } else { at % 4 == line - 3 };
            let term = |at: usize| if is_negated && at == line { 1 - cells[at] } else { cells[at].into() };
            let sum: LinearExpr = (0..12).filter(is_in_line).map(term).sum();
            model.post([LinearExpr::at_most, LinearExpr::at_least, LinearExpr::equals][relation](sum, limit)).unwrap();
        }
        for pair in conflicts {
            model.post(Constraint::clause(pair.iter().map(|&at| cells[at].is(0)))).unwrap();
        }
        prop_assert_eq!(model.count().exact(), Some(brute_force(&model).len() as u64));
    }

    #[test]
    fn projection_keeps_a_planted_solution(
        planted in vec(-50..=50i64, 4),
        rows in vec((vec(-6..=6i64, 4), 0..4i64), 2..8),
    ) {
        let mut model = Model::new();
        let vars = [(); 4].map(|()| model.unbounded_var());
        for (coefficients, slack) in rows {
            let sum: LinearExpr = vars.iter().zip(&coefficients).map(|(&var, &factor)| factor * var).sum();
            let value = sum.value(&planted) as i64;
            model.post(if slack == 0 { sum.equals(value) } else { sum.at_most(value + slack - 1) }).unwrap();
        }
        let mut domains = model.domains.clone();
        prop_assert_eq!(narrow_unbounded(&model, &mut domains, &mut Meter::new(&Budget::default())), Ok(true));
        prop_assert!(domains.iter().zip(&planted).all(|(domain, &value)| domain.contains(value)));
    }
}
