//! What a model demands of a constraint, so that the engine need check neither indices nor overflow.

use crate::model::error::ModelError;
use crate::model::expr::LinearExpr;
use crate::model::packing::Item;
use crate::model::problem::Model;
use crate::model::rule::Rule;
use crate::model::task::Task;
use crate::model::variable::{IntVar, Operand};

/// Linear constraints are computed in `i128`, with room to add two sums.
const LINEAR_LIMIT: u128 = 1 << 125;
/// Schedules and packings are computed in `i64`, with room to add a few totals.
const SCHEDULE_LIMIT: u128 = 1 << 60;
/// How far from 0 a search takes an unbounded variable of a schedule.
pub(crate) const UNBOUNDED_SCHEDULE_LIMIT: i64 = 1 << 44;

fn total_weight(items: &[Item]) -> Result<u128, ModelError> {
    let weigh = |(item, &Item { weight, .. }): (usize, &Item)| {
        u128::try_from(weight).map_err(|_| ModelError::NegativeWeight { item, weight })
    };
    items.iter().enumerate().map(weigh).sum()
}

impl Model {
    pub(crate) fn validate_variable(&self, var: IntVar) -> Result<IntVar, ModelError> {
        if var.index() < self.domains.len() { Ok(var) } else { Err(ModelError::UnknownVariable(var)) }
    }

    pub(super) fn validate_terms(&self, expr: &LinearExpr) -> Result<(), ModelError> {
        expr.terms.iter().try_for_each(|&(var, _)| self.validate_variable(var).map(drop))
    }

    pub(super) fn validate(&self, rule: &Rule) -> Result<(), ModelError> {
        rule.mentions().into_iter().try_for_each(|var| self.validate_variable(var).map(drop))?;
        let what = rule.kind();
        let same_length = |expected, found| {
            if expected == found { Ok(()) } else { Err(ModelError::LengthMismatch { what, expected, found }) }
        };
        let fits = match rule {
            Rule::Table(vars, rows) => return rows.iter().try_for_each(|row| same_length(vars.len(), row.len())),
            Rule::Inverse([forward, backward]) => return same_length(forward.vars.len(), backward.vars.len()),
            Rule::Linear(comparison, _) => self.sum_fits(&comparison.expr),
            Rule::AllDifferent(terms, _) => terms.iter().all(|&(var, offset)| {
                let (min, max) = self.domains[var.index()].bounds().unwrap_or_default();
                min.checked_add(offset).and(max.checked_add(offset)).is_some()
            }),
            Rule::BinPacking(packing) => total_weight(&packing.items)? <= SCHEDULE_LIMIT,
            _ => self.schedule_fits(&rule.tasks()),
        };
        if fits { Ok(()) } else { Err(ModelError::Overflow { what }) }
    }

    /// The least and greatest value of a simplified expression over the model's variables.
    pub(crate) fn range_of(&self, expr: &LinearExpr) -> Result<(i64, i64), ModelError> {
        let overflow = ModelError::Overflow { what: "expression" };
        if !self.sum_fits(expr) {
            return Err(overflow);
        }
        let (mut low, mut high) = (expr.constant, expr.constant);
        for &(var, coefficient) in &expr.terms {
            let (min, max) = self.domains[var.index()].bounds().unwrap_or_default();
            let [a, b] = [min, max].map(|bound| i128::from(bound) * i128::from(coefficient));
            low += a.min(b);
            high += a.max(b);
        }
        low.try_into().ok().zip(high.try_into().ok()).ok_or(overflow)
    }

    fn magnitude(&self, operand: Operand) -> u128 {
        match operand {
            Operand::Variable(var) => self.domains[var.index()].magnitude().into(),
            Operand::Constant(value) => value.unsigned_abs().into(),
        }
    }

    fn sum_fits(&self, expr: &LinearExpr) -> bool {
        let terms = expr.terms.iter().map(|&(var, factor)| self.magnitude(var.into()) * self.magnitude(factor.into()));
        !expr.overflowed && terms.fold(expr.constant.unsigned_abs(), u128::saturating_add) <= LINEAR_LIMIT
    }

    fn schedule_fits(&self, tasks: &[Task]) -> bool {
        let magnitude = |operand: Operand| match operand.variable() {
            Some(var) if self.is_unbounded(var) => UNBOUNDED_SCHEDULE_LIMIT as u128,
            _ => self.magnitude(operand),
        };
        let latest = tasks.iter().map(|task| magnitude(task.start)).max().unwrap_or(0);
        let amounts = tasks.iter().map(|task| magnitude(task.duration) + magnitude(task.usage));
        latest + amounts.sum::<u128>() <= SCHEDULE_LIMIT
    }
}
