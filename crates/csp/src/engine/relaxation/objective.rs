//! The objective as costs of the columns.
//!
//! A model states its objective as one variable, which an equation defines, often from other such variables. They are
//! substituted, so that the simplex method starts from the real costs and not from a basis in which all are 0.
//!
//! Invariant: in every solution, the cost equals the objective's variable, negated if that is to be greatest.

use crate::engine::aim::Aim;
use crate::engine::relaxation::program::{Bounds, Column, ColumnId, Program, Sum};
use crate::model::store::domains::Domains;
use crate::model::variable::Literal;
use itertools::Itertools;
use search_support::random::Rng;

/// Definitions are followed this deep.
const MOST_ROUNDS: usize = 4;
/// The most by which perturbation moves the cost of any point.
const PERTURBATION: f64 = 0.02;

pub(super) struct Objective {
    pub cost: Sum,
    /// The last column, which is the variable itself. It is in no row, and the simplex method does not see it.
    pub column: ColumnId,
    aim: Aim,
}

impl Objective {
    /// `value` is the aim's variable, as a sum of columns. `None` if the costs are too large.
    pub fn new(aim: Aim, value: &Sum, bounds: Bounds, program: &mut Program) -> Option<Self> {
        let mut cost = Sum::default();
        cost.add(value, if aim.is_maximised { -1 } else { 1 });
        let cost = Some(cost.simplified(&program.root)).filter(|cost| cost.is_small(&program.root))?;
        let cost = substituted(cost, program);
        let column = ColumnId::new(program.columns.len());
        program.columns.push(Column::Integer(aim.var));
        program.root.push(bounds);
        Some(Self { cost, column, aim })
    }

    /// The cost is this times the variable.
    pub fn sign(&self) -> i128 {
        if self.aim.is_maximised { -1 } else { 1 }
    }

    /// The costs that the variable's bounds allow.
    pub fn allowed(&self, bounds: &[Bounds]) -> Bounds {
        self.as_costs(bounds[self.column.index()])
    }

    pub fn allowed_in(&self, domains: &Domains) -> Bounds {
        self.as_costs(Column::Integer(self.aim.var).bounds(domains))
    }

    fn as_costs(&self, Bounds { lower, upper }: Bounds) -> Bounds {
        if self.aim.is_maximised { Bounds { lower: -upper, upper: -lower } } else { Bounds { lower, upper } }
    }

    pub fn costs_at_most(&self, cost: i64) -> Literal {
        if self.aim.is_maximised { self.aim.var.is_at_least(-cost) } else { self.aim.var.is_at_most(cost) }
    }
}

/// Replaces each wide column of `cost` that is in just one row, an equation in which its coefficient is ±1.
fn substituted(mut cost: Sum, program: &mut Program) -> Sum {
    let mut is_used = vec![false; program.rows.len()];
    let mut own_definition = None;
    for round in 0..MOST_ROUNDS {
        let only_rows = only_rows(program, &is_used);
        let mut next = cost.clone();
        for &(column, factor) in cost.terms.iter().filter(|(column, _)| program.root[column.index()].span() > 1) {
            let Some(index) = only_rows[column.index()].filter(|&index| !is_used[index]) else { continue };
            let (row, unit) = (&program.rows[index], program.rows[index].coefficient(column));
            if row.is_equation() && unit.abs() == 1 {
                next.add(&row.side(1), -factor * i128::from(unit));
                is_used[index] = true;
                own_definition = own_definition.or((round == 0 && cost.terms.len() == 1).then_some((index, column)));
            }
        }
        match Some(next.simplified(&program.root)).filter(|next| next.is_small(&program.root)) {
            Some(next) => cost = next,
            None if round == 0 => return cost,
            None => break,
        }
    }
    // The objective's own equation would be a dense row that says no more than the costs do.
    if let Some((index, column)) = own_definition {
        program.rows.remove(index);
        program.retire(column);
    }
    cost
}

/// By column: its row, if it is in exactly one that is not used.
fn only_rows(program: &Program, is_used: &[bool]) -> Vec<Option<usize>> {
    let (mut only, mut is_met) = (vec![None; program.columns.len()], vec![false; program.columns.len()]);
    for (index, row) in program.rows.iter().enumerate().filter(|&(index, _)| !is_used[index]) {
        for (column, _) in &row.terms {
            only[column.index()] = (!std::mem::replace(&mut is_met[column.index()], true)).then_some(index);
        }
    }
    only
}

/// By column: its cost, moved by a little that differs from column to column. Equal costs would make ties in the ratio
/// test, on which the simplex method stalls.
pub(super) fn perturbed_costs(cost: &Sum, root: &[Bounds]) -> Vec<f64> {
    let (mut rng, share) = (Rng::new(0), PERTURBATION / root.len() as f64);
    let nudge = |bounds: &Bounds| share * (0.5 + 0.5 * rng.unit()) / bounds.magnitude().max(1) as f64;
    let mut costs = root.iter().map(nudge).collect_vec();
    cost.terms.iter().for_each(|&(column, coefficient)| costs[column.index()] += coefficient as f64);
    costs
}
