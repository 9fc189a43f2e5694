//! What a model demands of a constraint, so that the engine need check neither indices nor overflow.

use super::rule::Rule;
use super::{IntVar, LinearExpr, Model, Operand, Task};

/// Why a model refused a constraint or a request. The model is unchanged.
///
/// A constraint that is merely false is no error: it makes the model impossible.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ModelError {
    /// The variable was made by another model or, when a solution is read, after solving.
    #[error("{0} is not a variable of this model")]
    UnknownVariable(IntVar),
    /// A coefficient is no `i64`, or sums could leave the range in which they are computed exactly.
    #[error("the numbers in this {what} could overflow; give its variables smaller domains")]
    #[non_exhaustive]
    Overflow {
        /// The kind of constraint or expression.
        what: &'static str,
    },
    /// Two lists that must be equally long are not.
    #[error("this {what} needs a list of length {expected}, and was given one of {found}")]
    #[non_exhaustive]
    LengthMismatch {
        /// The kind of constraint.
        what: &'static str,
        /// The number of variables.
        expected: usize,
        /// The length of the other list, or of a row.
        found: usize,
    },
    /// The model would have more than [`Model::MAX_VARIABLES`], or more than the system has memory for.
    #[error("there is no room for so many variables; a model can have at most {}", Model::MAX_VARIABLES)]
    TooManyVariables,
}

/// Linear constraints are computed in `i128`, with room to add two sums.
const LINEAR_LIMIT: u128 = 1 << 125;
/// Schedules are computed in `i64`, with room to add a few totals.
const SCHEDULE_LIMIT: u128 = 1 << 60;
/// How far from 0 a search takes an unbounded variable of a schedule.
pub(crate) const UNBOUNDED_SCHEDULE_LIMIT: i64 = 1 << 44;

impl Model {
    pub(crate) fn validate_variable(&self, var: IntVar) -> Result<IntVar, ModelError> {
        if self.origins.recognises(var, self.domains.len()) { Ok(var) } else { Err(ModelError::UnknownVariable(var)) }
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
            Rule::Cumulative(tasks, _) | Rule::Disjunctive(tasks) => self.schedule_fits(tasks),
            _ => true,
        };
        if fits { Ok(()) } else { Err(ModelError::Overflow { what }) }
    }

    /// The least and greatest value of a simplified expression.
    pub(crate) fn range_of(&self, expr: &LinearExpr) -> Result<(i64, i64), ModelError> {
        expr.terms.iter().try_for_each(|&(var, _)| self.validate_variable(var).map(drop))?;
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
