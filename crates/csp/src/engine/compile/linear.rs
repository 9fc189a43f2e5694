//! Chooses the cheapest form for a linear comparison.
//!
//! A comparison is first normalised: fixed variables go into the bound, and all is divided by the coefficients'
//! greatest common divisor. What is left may be a constant, a literal, an equality, a pair of peers or a choice of
//! one Boolean, and only otherwise a sum.

use crate::engine::compile::compiler::Compiler;
use crate::engine::filters::equal::Equal;
use crate::engine::filters::filter::Condition;
use crate::engine::filters::inequality::Term;
use crate::engine::filters::linear::{Linear, Shrinking, Unequal};
use crate::model::expr::{Comparison, Guard, Sign};
use crate::model::store::trail::Conflict;
use crate::model::variable::Literal;
use num_integer::Integer;

/// Sums whose terms total less than this are computed in `i64`.
const NARROW_LIMIT: u128 = 1 << 61;

impl Compiler {
    pub fn comparison(&mut self, comparison: &Comparison, guard: Guard) -> Result<(), Conflict> {
        match guard {
            Guard::Always => self.conditional(comparison, None),
            Guard::When(literal) => self.conditional(comparison, Some(literal)),
            Guard::ExactlyWhen(literal) => {
                self.conditional(comparison, Some(literal))?;
                self.conditional(&!comparison.clone(), Some(!literal))
            }
        }
    }

    fn conditional(&mut self, Comparison { expr, sign }: &Comparison, when: Option<Literal>) -> Result<(), Conflict> {
        if when.is_some_and(|literal| self.store.is_false(literal)) {
            return Ok(());
        }
        let condition = Condition(when.filter(|&literal| !self.store.is_true(literal)));
        let mut bound = -expr.constant;
        let mut terms = expr.terms.clone();
        terms.retain(|&(var, coefficient)| {
            let value = self.store.value(var);
            bound -= i128::from(value.unwrap_or(0)) * i128::from(coefficient);
            value.is_none()
        });
        let divisor = terms.iter().fold(0, |divisor, (_, coefficient)| coefficient.gcd(&divisor));
        if divisor > 1 {
            if *sign != Sign::NonPositive && bound % i128::from(divisor) != 0 {
                return self.constant(*sign == Sign::NonZero, condition);
            }
            terms.iter_mut().for_each(|(_, coefficient)| *coefficient /= divisor);
            bound = bound.div_euclid(divisor.into());
        }

        if self.lacks_bounds(terms.iter().map(|&(var, _)| var)) {
            return self.unbounded_linear(terms, *sign, bound, condition);
        }

        self.bounded_linear(terms, *sign, bound, condition)
    }

    /// Posts a normalised comparison of `terms` with `bound`.
    fn bounded_linear(
        &mut self,
        terms: Vec<Term>,
        sign: Sign,
        bound: i128,
        condition: Condition,
    ) -> Result<(), Conflict> {
        if bound == 1
            && sign != Sign::NonZero
            && condition.0.is_none()
            && let Some(literals) = self.counted_literals(&terms)
        {
            return if sign == Sign::Zero { self.exactly_one(&literals) } else { self.at_most_one(&literals) };
        }
        let magnitude = |&(var, coefficient): &Term| {
            let (min, max) = self.store.bounds(var);
            u128::from(min.unsigned_abs().max(max.unsigned_abs())) * u128::from(coefficient.unsigned_abs())
        };
        let is_narrow = terms.iter().map(magnitude).sum::<u128>() + bound.unsigned_abs() < NARROW_LIMIT;
        let small = bound as i64;
        match (&terms[..], sign) {
            ([], Sign::NonPositive) => self.constant(bound >= 0, condition),
            ([], _) => self.constant((bound == 0) == (sign == Sign::Zero), condition),
            (_, Sign::NonPositive) if !is_narrow => self.add(Linear::<_, _, false> { terms, bound, condition }),
            (_, Sign::Zero) if !is_narrow => self.add(Linear::<_, _, true> { terms, bound, condition }),
            (_, Sign::NonZero) if !is_narrow => self.add(Unequal { terms, bound, condition }),
            (&[(var, unit)], _) => {
                let literal = match sign {
                    Sign::NonPositive if unit > 0 => var.is_at_most(small),
                    Sign::NonPositive => var.is_at_least(-small),
                    Sign::Zero => var.is(unit * small),
                    Sign::NonZero => var.is_not(unit * small),
                };
                self.clauses.add(condition.0.map(|when| !when).into_iter().chain([literal]), &mut self.store)
            }
            (&[(x, 1), (y, -1)] | &[(y, -1), (x, 1)], Sign::Zero) => self.add(Equal { x, y, offset: small, condition }),
            (&[(x, 1), (y, -1)] | &[(y, -1), (x, 1)], Sign::NonZero) if condition.0.is_none() => {
                self.pairs.extend([(y.index() as u32, (x, small)), (x.index() as u32, (y, -small))]);
                Ok(())
            }
            (_, Sign::NonZero) => self.add(Unequal { terms, bound: small, condition }),
            (_, Sign::Zero) => self.narrow_linear::<true>(terms, small, condition),
            (_, Sign::NonPositive) => self.narrow_linear::<false>(terms, small, condition),
        }
    }

    fn constant(&mut self, truth: bool, condition: Condition) -> Result<(), Conflict> {
        if truth { Ok(()) } else { self.clauses.add(condition.0.map(|when| !when), &mut self.store) }
    }

    fn narrow_linear<const EQUAL: bool>(
        &mut self,
        terms: Vec<Term>,
        bound: i64,
        condition: Condition,
    ) -> Result<(), Conflict> {
        match terms[..] {
            [a, b] => self.add(Linear::<_, _, EQUAL> { terms: [a, b], bound, condition }),
            [a, b, c] => self.add(Linear::<_, _, EQUAL> { terms: [a, b, c], bound, condition }),
            _ => {
                let terms = Shrinking::new(terms, &mut self.store);
                self.add(Linear::<_, _, EQUAL> { terms, bound, condition })
            }
        }
    }
}
