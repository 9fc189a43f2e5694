//! Pruning that is sound for all integers, not only for those of `i64`.
//!
//! Invariant: nothing is deduced from a bound that stands for [`INFINITY`]. Where a variable would have to pass one,
//! the engine has no answer, and stops with [`StopReason::SizeBound`].

use crate::engine::filters::filter::{Condition, Event, Filter, Filtered, Status};
use crate::engine::filters::inequality::{Bound, Inequality, Term};
use crate::engine::filters::infinity::INFINITY;
use crate::model::store::domains::Domains;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::IntVar;
use search_support::StopReason;

/// Requires `bound.sign() × variable ≤ limit`, where the limit may be no `i64`.
pub(crate) fn tighten(bound: Bound, limit: i128, store: &mut Store) -> Result<(), Conflict> {
    let opposite = Bound { is_upper: !bound.is_upper, ..bound };
    if limit <= (-INFINITY).into() && opposite.value(store, true).is_none() {
        return Err(store.interrupt(StopReason::SizeBound));
    }
    let limit = limit.clamp((-INFINITY).into(), INFINITY.into()) as i64;
    if bound.is_upper { store.set_max(bound.var, limit) } else { store.set_min(bound.var, -limit) }
}

/// `Σ terms ≤ limit`, over distinct variables of which some lack a bound.
pub(crate) struct UnboundedLinear {
    pub terms: Vec<Term>,
    pub limit: i128,
    pub condition: Condition,
}

/// The least value of a term, if it has one.
fn least((var, coefficient): Term, domains: &Domains) -> Option<i128> {
    let value = Bound { var, is_upper: coefficient < 0 }.value(domains, true)?;
    Some(i128::from(coefficient) * i128::from(value))
}

impl Filter for UnboundedLinear {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.condition.subscribe(to);
        self.terms
            .iter()
            .for_each(|&(var, coefficient)| to(var, if coefficient > 0 { Event::Min } else { Event::Max }));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let truth = self.condition.truth(store);
        if truth == Some(false) {
            return Ok(Status::Entailed);
        }
        let infinite = self.terms.iter().filter(|&&term| least(term, store).is_none()).count();
        let slack = self.limit - self.terms.iter().filter_map(|&term| least(term, store)).sum::<i128>();
        if infinite == 0 && slack < 0 {
            return self.condition.refute(store, |why| self.terms.iter().for_each(|&(var, _)| why.add_bounds(var)));
        }
        for &(var, coefficient) in self.terms.iter().filter(|_| truth.is_some()) {
            // A term is limited only if all the others have a least value.
            let room = match (least((var, coefficient), store), infinite) {
                (Some(own), 0) => slack + own,
                (None, 1) => slack,
                _ => continue,
            };
            tighten(Bound { var, is_upper: coefficient > 0 }, room.div_euclid(coefficient.abs().into()), store)?;
        }
        Ok(Status::Settled)
    }

    fn inequalities(&self, _bound: Bound, store: &Store, out: &mut Vec<Inequality>) {
        if self.condition.truth(store) == Some(true) {
            out.push(Inequality::signed(1, &self.terms, self.limit).given(self.condition.0));
        }
    }

    fn cost(&self) -> usize {
        1 + self.terms.len() / 4
    }
}
