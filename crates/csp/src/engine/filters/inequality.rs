//! Linear inequalities that filters offer as the cause of a bound, and that can be added up.
//!
//! Invariant: an inequality follows from the constraints and its conditions, and so does any sum of two. All arithmetic
//! is checked, and an overflow gives no inequality at all.

use crate::engine::filters::infinity::finite;
use crate::model::store::domains::Domains;
use crate::model::variable::{IntVar, Literal};
use itertools::{EitherOrBoth, Itertools};
use num_integer::Integer;

/// A variable and its coefficient.
pub(crate) type Term = (IntVar, i64);

/// One of the two bounds of a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bound {
    pub var: IntVar,
    pub is_upper: bool,
}

impl Bound {
    /// The sign of its variable in an inequality that limits it.
    pub fn sign(self) -> i128 {
        if self.is_upper { 1 } else { -1 }
    }

    /// `None` if it is infinite, which it can be only if the engine is `unbounded`.
    pub fn value(self, domains: &Domains, unbounded: bool) -> Option<i64> {
        let value = if self.is_upper { domains.max(self.var) } else { domains.min(self.var) };
        if unbounded { finite(value, self.is_upper) } else { Some(value) }
    }

    pub fn literal(self, domains: &Domains) -> Literal {
        let Self { var, is_upper } = self;
        if is_upper { var.is_at_most(domains.max(var)) } else { var.is_at_least(domains.min(var)) }
    }
}

/// `Σ terms ≤ limit`, wherever the `conditions` hold. They hold when it is made.
pub(crate) struct Inequality {
    /// By variable, each once, and none with coefficient 0.
    pub terms: Vec<(IntVar, i128)>,
    limit: i128,
    conditions: Vec<Literal>,
}

impl Inequality {
    pub fn new(terms: impl IntoIterator<Item = (IntVar, i128)>, limit: i128) -> Self {
        let merge = |a: (IntVar, i128), b: (IntVar, i128)| if a.0 == b.0 { Ok((a.0, a.1 + b.1)) } else { Err((a, b)) };
        let terms = terms.into_iter().sorted_unstable().coalesce(merge).filter(|&(_, factor)| factor != 0).collect();
        Self { terms, limit, conditions: Vec::new() }
    }

    /// `sign × Σ terms ≤ sign × limit`
    pub fn signed(sign: i128, terms: &[Term], limit: i128) -> Self {
        Self::new(terms.iter().map(|&(var, factor)| (var, sign * i128::from(factor))), sign * limit)
    }

    pub fn given(mut self, conditions: impl IntoIterator<Item = Literal>) -> Self {
        self.conditions.extend(conditions);
        self
    }

    /// The bounds at which the sum is least.
    pub fn premises(&self) -> impl Iterator<Item = Bound> {
        self.terms.iter().map(|&(var, factor)| Bound { var, is_upper: factor < 0 })
    }

    fn coefficient(&self, var: IntVar) -> Option<i128> {
        self.terms.binary_search_by_key(&var, |&(other, _)| other).ok().map(|at| self.terms[at].1)
    }

    /// How far the least sum of the terms, but for that of `except`, lies below the limit.
    fn slack(&self, except: Option<IntVar>, domains: &Domains, unbounded: bool) -> Option<i128> {
        let mut terms = self.premises().zip(&self.terms).filter(|(premise, _)| Some(premise.var) != except);
        terms.try_fold(self.limit, |slack, (premise, &(_, factor))| {
            slack.checked_sub(factor.checked_mul(premise.value(domains, unbounded)?.into())?)
        })
    }

    /// The most that it lets an upper `bound` be, or the negative of a lower one. `None` if it does not limit it.
    pub fn limit_on(&self, bound: Bound, domains: &Domains, unbounded: bool) -> Option<i128> {
        let size = self.coefficient(bound.var)?.checked_mul(bound.sign()).filter(|&size| size > 0)?;
        Some(self.slack(Some(bound.var), domains, unbounded)?.div_euclid(size))
    }

    pub fn applies(&self, domains: &Domains) -> bool {
        self.conditions.iter().all(|&condition| domains.is_true(condition))
    }

    pub fn is_false(&self, domains: &Domains, unbounded: bool) -> bool {
        self.slack(None, domains, unbounded).is_some_and(|slack| slack < 0)
    }

    /// The true literals that make it false.
    pub fn contradiction(&self, domains: &Domains) -> Vec<Literal> {
        self.premises().map(|premise| premise.literal(domains)).chain(self.conditions.iter().copied()).collect()
    }

    /// The sum of multiples of the two in which `var`, whose signs in them differ, cancels. `None` on overflow.
    pub fn cancelling(self, var: IntVar, other: Self) -> Option<Self> {
        let (here, there) = (self.coefficient(var)?.checked_abs()?, other.coefficient(var)?.checked_abs()?);
        let (own_scale, other_scale) = (there / here.gcd(&there), here / here.gcd(&there));
        let add = |own: i128, other: i128| {
            own.checked_mul(own_scale)?.checked_add(other.checked_mul(other_scale)?).filter(|&sum| sum != i128::MIN)
        };
        let mut terms = Vec::new();
        for pair in self.terms.into_iter().merge_join_by(other.terms, |a, b| a.0.cmp(&b.0)) {
            let (var, factor) = match pair {
                EitherOrBoth::Both((var, own), (_, other)) => (var, add(own, other)?),
                EitherOrBoth::Left((var, own)) => (var, add(own, 0)?),
                EitherOrBoth::Right((var, other)) => (var, add(0, other)?),
            };
            terms.extend((factor != 0).then_some((var, factor)));
        }
        // The sum is an integer, so dividing by a common factor may round the limit down.
        let divisor = terms.iter().fold(0, |divisor, (_, factor)| factor.gcd(&divisor)).max(1);
        terms.iter_mut().for_each(|(_, factor)| *factor /= divisor);
        let limit = add(self.limit, other.limit)?.div_euclid(divisor);
        Some(Self { terms, limit, conditions: self.conditions }.given(other.conditions))
    }
}
