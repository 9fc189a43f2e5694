//! FlatZinc's standard integer and Boolean constraints.

use crate::formats::flatzinc::arguments::Arguments;
use crate::formats::flatzinc::error::Cause;
use crate::model::constraint::Constraint;
use crate::model::expr::{Comparison, Guard, LinearExpr, Sign};
use crate::model::rule::Rule;
use crate::model::variable::{IntVar, Literal, Operand};
use itertools::Itertools;

/// The most combinations of values tried to make a table of an equation that asks for domain strength.
const TABULATED: u64 = 1 << 14;

/// A call with its reification taken off: `int_le_reif(a, b, r)` is `int_le`, with two arguments, exactly when `r`.
struct Unguarded<'t> {
    stem: &'t str,
    arity: usize,
    guard: Guard,
}

impl<'t> Arguments<'_, 't> {
    /// Posts the call.
    pub fn constraint(&mut self) -> Result<(), Cause> {
        self.charge()?;
        let Unguarded { stem, arity, guard } = self.without_guard()?;
        match (stem, arity) {
            ("int_eq" | "bool2int", 2) => self.compare(self.difference()?, Sign::Zero, guard),
            ("int_ne", 2) => self.compare(self.difference()?, Sign::NonZero, guard),
            ("int_le", 2) => self.compare(self.difference()?, Sign::NonPositive, guard),
            ("int_lt", 2) => self.compare(self.difference()? + 1, Sign::NonPositive, guard),
            ("int_plus", 3) => {
                let sum = LinearExpr::from(self.operand(0)?) + self.operand(1)?;
                self.compare(sum - self.operand(2)?, Sign::Zero, guard)
            }
            ("int_lin_eq" | "bool_lin_eq", 3) => self.compare(self.linear()?, Sign::Zero, guard),
            ("int_lin_ne" | "bool_lin_ne", 3) => self.compare(self.linear()?, Sign::NonZero, guard),
            ("int_lin_le" | "bool_lin_le", 3) => self.compare(self.linear()?, Sign::NonPositive, guard),
            ("set_in", 2) => {
                let rule = Rule::Member(self.var(0)?, self.set(1)?, guard);
                self.post(Constraint(rule))
            }
            ("bool_clause", 2) => {
                let negated = self.literals(1)?.into_iter().map(|literal| !literal);
                let literals = self.literals(0)?.into_iter().chain(negated).collect_vec();
                self.any(&literals, guard)
            }
            ("array_bool_or", 1) => self.literals(0).and_then(|literals| self.any(&literals, guard)),
            ("array_bool_and", 1) => self.literals(0).and_then(|literals| self.all(&literals, guard)),
            ("bool_or" | "bool_and" | "bool_le" | "bool_lt" | "bool_eq" | "bool_xor" | "bool_not" | "bool_ne", 2) => {
                let (a, b) = (self.literal(0)?, self.literal(1)?);
                match stem {
                    "bool_or" => self.any(&[a, b], guard),
                    "bool_and" => self.all(&[a, b], guard),
                    "bool_le" => self.any(&[!a, b], guard),
                    "bool_lt" => self.all(&[!a, b], guard),
                    "bool_eq" => self.same(a, b, guard),
                    _ => self.same(a, !b, guard),
                }
            }
            _ => self.function(),
        }
    }

    fn without_guard(&mut self) -> Result<Unguarded<'t>, Cause> {
        let (name, count) = (self.call.name, self.call.arguments.len());
        // These Boolean functions are the reified forms of themselves.
        let ends_with_result =
            matches!((name, count), ("bool_and" | "bool_or" | "bool_xor", 3) | ("array_bool_and" | "array_bool_or", 2));
        let reified = name.strip_suffix("_reif").or(ends_with_result.then_some(name));
        let (stem, arity, guard) = match (reified, name.strip_suffix("_imp"), count.checked_sub(1)) {
            (Some(stem), _, Some(last)) => (stem, last, Guard::ExactlyWhen(self.literal(last)?)),
            (_, Some(stem), Some(last)) => (stem, last, Guard::When(self.literal(last)?)),
            _ => (name, count, Guard::Always),
        };
        Ok(Unguarded { stem, arity, guard })
    }

    /// The constraints that have no reified form.
    fn function(&mut self) -> Result<(), Cause> {
        let constraint = match (self.call.name, self.call.arguments.len()) {
            ("int_abs", 2) => Constraint::abs(self.operand(0)?, self.operand(1)?),
            ("int_times", 3) => Constraint::times(self.operand(0)?, self.operand(1)?, self.operand(2)?),
            ("int_div", 3) => Constraint::div(self.operand(0)?, self.operand(1)?, self.operand(2)?),
            ("int_mod", 3) => Constraint::modulo(self.operand(0)?, self.operand(1)?, self.operand(2)?),
            ("int_pow" | "int_pow_fixed", 3) => Constraint::pow(self.operand(0)?, self.operand(1)?, self.operand(2)?),
            ("int_min", 3) => Constraint::min([self.operand(0)?, self.operand(1)?], self.operand(2)?),
            ("int_max", 3) => Constraint::max([self.operand(0)?, self.operand(1)?], self.operand(2)?),
            ("array_int_minimum", 2) => Constraint::min(self.operands(1)?, self.operand(0)?),
            ("array_int_maximum", 2) => Constraint::max(self.operands(1)?, self.operand(0)?),
            ("array_int_element" | "array_bool_element" | "array_var_int_element" | "array_var_bool_element", 3) => {
                let (index, first, value) = (self.var(0)?, 1, self.operand(2)?);
                Constraint(match self.shared_ints(1) {
                    Some(constants) => Rule::Lookup { constants, index, first, value },
                    None => Rule::Element { items: self.operands(1)?, index, first, value },
                })
            }
            ("array_bool_xor", 1) => {
                let bits = self.literals(0)?.into_iter().map(Literal::variable);
                let pairs = self.builder.model.int_var(0..=bits.len() as i64 / 2);
                bits.sum::<LinearExpr>().equals(2 * pairs + 1).into()
            }
            _ => return self.global(),
        };
        self.post(constraint)
    }

    fn difference(&self) -> Result<LinearExpr, Cause> {
        Ok(LinearExpr::from(self.operand(0)?) - self.operand(1)?)
    }

    fn linear(&self) -> Result<LinearExpr, Cause> {
        let coefficients = self.ints(0)?;
        let operands = self.of_length(coefficients.len(), 1, self.operands(1)?)?;
        let mut expr = LinearExpr { terms: Vec::with_capacity(coefficients.len() + 1), ..LinearExpr::default() };
        for (operand, coefficient) in operands.into_iter().zip(coefficients) {
            match operand {
                Operand::Variable(var) => expr.terms.push((var, coefficient)),
                Operand::Constant(_) => expr += LinearExpr::from(operand) * coefficient,
            }
        }
        Ok(expr - self.operand(2)?)
    }

    fn compare(&mut self, expr: LinearExpr, sign: Sign, guard: Guard) -> Result<(), Cause> {
        let comparison = Comparison::new(expr, sign);
        let wants_table = self.call.wants_domain && sign == Sign::Zero && matches!(guard, Guard::Always);
        let table = wants_table.then(|| self.tabulated(&comparison.expr)).flatten();
        self.post(table.unwrap_or(Constraint(Rule::Linear(comparison, guard))))
    }

    /// The solutions of `expr = 0`, if they are few. The variable with the most values is solved for, not tried.
    fn tabulated(&mut self, expr: &LinearExpr) -> Option<Constraint> {
        let domain = |var: IntVar| &self.builder.model.domains[var.index()];
        let terms = expr.terms.iter().copied().sorted_by_key(|&(var, _)| domain(var).size()).collect_vec();
        let (&(last, last_coefficient), rest) = terms.split_last()?;
        let combinations = rest.iter().map(|&(var, _)| domain(var).size()).fold(1, u64::saturating_mul);
        if combinations > TABULATED.min(self.builder.table_room)
            || rest.len() > 4
            || self.builder.model.range_of(expr).is_err()
        {
            return None;
        }
        self.builder.table_room -= combinations;
        let rows = rest.iter().map(|&(var, _)| domain(var).values().collect_vec()).multi_cartesian_product();
        let rows = rows.filter_map(|mut row| {
            let products = row.iter().zip(rest).map(|(&value, &(_, factor))| i128::from(value) * i128::from(factor));
            let (missing, divisor) = (-expr.constant - products.sum::<i128>(), i128::from(last_coefficient));
            row.push((missing / divisor).try_into().ok().filter(|&value| domain(last).contains(value))?);
            (missing % divisor == 0).then_some(row)
        });
        Some(Constraint::table(terms.iter().map(|&(var, _)| var), rows))
    }

    fn clause_when(&mut self, guard: Guard, literals: &[Literal]) -> Result<(), Cause> {
        let escape = match guard {
            Guard::Always => None,
            Guard::When(condition) | Guard::ExactlyWhen(condition) => Some(!condition),
        };
        self.post(Constraint::clause(literals.iter().copied().chain(escape)))
    }

    fn any(&mut self, literals: &[Literal], guard: Guard) -> Result<(), Cause> {
        if let Guard::ExactlyWhen(truth) = guard {
            literals.iter().try_for_each(|&literal| self.post(Constraint::implies(literal, truth)))?;
        }
        self.clause_when(guard, literals)
    }

    fn all(&mut self, literals: &[Literal], guard: Guard) -> Result<(), Cause> {
        if let Guard::ExactlyWhen(truth) = guard {
            self.post(Constraint::clause(literals.iter().map(|&literal| !literal).chain([truth])))?;
        }
        literals.iter().try_for_each(|&literal| self.clause_when(guard, &[literal]))
    }

    fn same(&mut self, a: Literal, b: Literal, guard: Guard) -> Result<(), Cause> {
        if let Guard::ExactlyWhen(truth) = guard {
            self.same(a, !b, Guard::When(!truth))?;
        }
        self.clause_when(guard, &[a, !b])?;
        self.clause_when(guard, &[!a, b])
    }
}
