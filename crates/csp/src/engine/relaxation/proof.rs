//! Turns the simplex method's multipliers into an inequality of integers, and prunes by it.
//!
//! Any multiples of valid rows add up to a valid inequality. So the multipliers are scaled and rounded, the sum is
//! taken exactly, and an error in the floats can only make it weaker. With the objective's row in the sum, its
//! coefficients are the reduced costs: one inequality both bounds the objective and fixes columns.
//!
//! Invariant: a multiplier is at most 2⁴⁶, a row totals at most 2⁵², and rows are fewer than 2²⁰, so all fits `i128`.
//!
//! Source: Neumaier and Shcherbina, *Safe bounds in linear and mixed-integer linear programming* (2004).

use crate::engine::relaxation::objective::Objective;
use crate::engine::relaxation::program::{Bounds, Column, ColumnId, Row, Sum};
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::Literal;
use itertools::Itertools;

const LARGEST_MULTIPLIER: f64 = (1u64 << 46) as f64;

/// A sum of multiples of rows, as it is added up.
pub(super) struct Combination {
    /// By column.
    coefficients: Vec<i128>,
    constant: i128,
    /// Elementary steps so far.
    pub steps: usize,
}

impl Combination {
    pub fn new(columns: usize) -> Self {
        Self { coefficients: vec![0; columns], constant: 0, steps: columns }
    }

    /// Adds `multiple · (the row's terms - bound)`.
    pub fn add_row(&mut self, row: &Row, bound: i64, multiple: i64) {
        if multiple != 0 {
            for &(column, coefficient) in &row.terms {
                self.coefficients[column.index()] += i128::from(multiple) * i128::from(coefficient);
            }
            self.constant -= i128::from(multiple) * i128::from(bound);
            self.steps += 2 * row.terms.len();
        }
    }

    pub fn add_sum(&mut self, sum: &Sum, multiple: i128) {
        sum.terms.iter().for_each(|&(column, factor)| self.coefficients[column.index()] += multiple * factor);
        self.constant += multiple * sum.constant;
        self.steps += 2 * sum.terms.len();
    }

    pub fn sum(&self) -> Sum {
        let terms = self.coefficients.iter().enumerate().filter(|&(_, &coefficient)| coefficient != 0);
        let terms = terms.map(|(index, &coefficient)| (ColumnId::new(index), coefficient)).collect();
        Sum { terms, constant: self.constant }
    }

    /// A sum that is at most 0 in every solution: about `multipliers` times the rows, and the objective's row once.
    pub fn of_rows<'a>(
        rows: impl Iterator<Item = &'a Row>,
        multipliers: &[f64],
        objective: Option<&Objective>,
        columns: usize,
    ) -> Self {
        let largest = multipliers.iter().map(|multiplier| multiplier.abs()).fold(1.0, f64::max);
        let scale = (LARGEST_MULTIPLIER / largest).floor().max(1.0);
        let mut combination = Self::new(columns);
        for (row, multiplier) in rows.zip(multipliers) {
            let multiple = (multiplier * scale).round().clamp(-LARGEST_MULTIPLIER, LARGEST_MULTIPLIER) as i64;
            combination.add_row(row, if multiple > 0 { row.upper } else { row.lower }, multiple);
        }
        if let Some(objective) = objective {
            combination.add_sum(&objective.cost, scale as i128);
            combination.coefficients[objective.column.index()] -= scale as i128 * objective.sign();
        }
        combination
    }
}

/// An inequality that every solution satisfies, at a node.
pub(super) struct Proof<'a> {
    pub sum: Sum,
    pub columns: &'a [Column],
    /// By column: bounds that are true in the store.
    pub bounds: &'a [Bounds],
}

/// A bound that follows from a proof.
#[derive(Clone, Copy)]
struct Pruning {
    column: ColumnId,
    literal: Literal,
    /// By how much the sum's least value could fall before the bound no longer followed.
    spare: i128,
}

impl Proof<'_> {
    /// Enforces all that the inequality implies.
    pub fn prune(&self, objective: Option<ColumnId>, store: &mut Store) -> Result<(), Conflict> {
        let slack = -self.sum.least(self.bounds);
        if slack < 0 {
            return Err(store.fail_because(|why| self.explain(-slack - 1, None, why)));
        }
        let prunings = self.sum.terms.iter().filter_map(|&(column, factor)| self.pruning(column, factor, slack));
        let (own, others): (Vec<_>, Vec<_>) = prunings.partition(|pruning| Some(pruning.column) == objective);
        for Pruning { column, literal, spare } in own {
            store.enforce_because(literal, |why| self.explain(spare, Some(column), why))?;
        }
        // One reason serves all the columns that are fixed by their reduced costs, so that many are not quadratic.
        let spare = others.iter().map(|pruning| pruning.spare).min().unwrap_or(0);
        store.enforce_all_because(others.iter().map(|pruning| pruning.literal), |why| self.explain(spare, None, why))
    }

    fn pruning(&self, column: ColumnId, coefficient: i128, slack: i128) -> Option<Pruning> {
        let (bounds, size) = (self.bounds[column.index()], coefficient.abs());
        if size * i128::from(bounds.span()) <= slack {
            return None;
        }
        let reach = (slack / size) as i64;
        let literal = if coefficient > 0 {
            self.columns[column.index()].at_most(bounds.lower + reach)
        } else {
            self.columns[column.index()].at_least(bounds.upper - reach)
        };
        Some(Pruning { column, literal, spare: size * i128::from(reach + 1) - slack - 1 })
    }

    /// Names the bounds that keep the sum's least value up. Those that gained least since the root are left out, for
    /// as long as the `spare` covers them.
    fn explain(&self, mut spare: i128, except: Option<ColumnId>, why: &mut Explanation<'_>) {
        let root = why.root();
        let gains = self.sum.terms.iter().filter(|&&(id, _)| Some(id) != except).filter_map(|&(id, coefficient)| {
            let (column, bounds) = (self.columns[id.index()], self.bounds[id.index()]);
            let gain = bounds.least(coefficient) - column.bounds(root).least(coefficient);
            let literal = if coefficient > 0 { column.at_least(bounds.lower) } else { column.at_most(bounds.upper) };
            (gain > 0).then_some((gain, literal))
        });
        for (gain, literal) in gains.sorted_by_key(|&(gain, _)| gain) {
            if gain <= spare { spare -= gain } else { why.add(literal) }
        }
    }
}
