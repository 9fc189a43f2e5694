//! Compiles constraints on variables that lack a bound, for an engine whose proofs must hold for all integers.
//!
//! Such an engine only proves that there is no solution, so it may leave out a constraint that it cannot prune soundly.

use crate::engine::compile::compiler::Compiler;
use crate::engine::filters::arithmetic::Arithmetic;
use crate::engine::filters::filter::Condition;
use crate::engine::filters::inequality::Term;
use crate::engine::filters::infinity::{INFINITY, is_finite};
use crate::engine::filters::linear::Unequal;
use crate::engine::filters::unbounded::UnboundedLinear;
use crate::model::expr::Sign;
use crate::model::rule::{Operation, Rule};
use crate::model::store::trail::Conflict;
use crate::model::validate::UNBOUNDED_SCHEDULE_LIMIT;
use crate::model::variable::IntVar;

/// The highest constant power that is written as products.
const HIGHEST_POWER: i64 = 8;

impl Compiler {
    /// Whether the engine is unbounded, and one of `vars` lacks a bound.
    pub fn lacks_bounds(&self, vars: impl IntoIterator<Item = IntVar>) -> bool {
        self.setup.is_unbounded() && vars.into_iter().any(|var| !is_finite(var, &self.store))
    }

    /// Whether the rule's filters would deduce something from an infinite bound, or overflow on it.
    pub fn must_leave_out(&self, rule: &Rule) -> bool {
        match rule {
            _ if !self.setup.is_unbounded() => false,
            Rule::Lex { .. } | Rule::Custom(..) => self.lacks_bounds(rule.mentions()),
            Rule::Cumulative(..) | Rule::Disjunctive(_) | Rule::Alternative(..) | Rule::Diffn(_) => {
                rule.mentions().into_iter().any(|var| {
                    let (min, max) = self.store.bounds(var);
                    min < -UNBOUNDED_SCHEDULE_LIMIT || max > UNBOUNDED_SCHEDULE_LIMIT
                })
            }
            _ => false,
        }
    }

    pub fn unbounded_linear(
        &mut self,
        terms: Vec<Term>,
        sign: Sign,
        limit: i128,
        condition: Condition,
    ) -> Result<(), Conflict> {
        if sign == Sign::NonZero {
            return self.add(Unequal { terms, bound: limit, condition });
        }
        if sign == Sign::Zero {
            let negated = terms.iter().map(|&(var, coefficient)| (var, -coefficient)).collect();
            self.add(UnboundedLinear { terms: negated, limit: -limit, condition })?;
        }
        self.add(UnboundedLinear { terms, limit, condition })
    }

    pub fn unbounded_arithmetic(&mut self, operation: Operation, vars: [IntVar; 3]) -> Result<(), Conflict> {
        if operation != Operation::Pow {
            return self.add(Arithmetic { operation, vars, unbounded: true });
        }
        let [base, exponent, power] = vars;
        let Some(exponent @ 2..=HIGHEST_POWER) = self.store.value(exponent) else { return Ok(()) };
        let mut lower_power = base;
        for reached in 2..=exponent {
            let product = if reached == exponent { power } else { self.variable(&(-INFINITY..=INFINITY).into())? };
            self.unbounded_arithmetic(Operation::Times, [lower_power, base, product])?;
            lower_power = product;
        }
        Ok(())
    }
}
