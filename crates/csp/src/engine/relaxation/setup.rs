//! Decides whether a model gets a relaxation, and how much memory and work it may have.

use crate::engine::aim::Aim;
use crate::engine::presolve::effort::Effort;
use crate::engine::propagation::halt::{Halt, unless_interrupted};
use crate::engine::relaxation::linearise::linearise;
use crate::engine::relaxation::objective::Objective;
use crate::engine::relaxation::program::{Column, Program};
use crate::model::expr::{Guard, Sign};
use crate::model::problem::Model;
use crate::model::rule::Rule;
use crate::model::store::trail::Store;
use search_support::meter::Meter;

/// The greatest size of a program, in terms.
const MOST_TERMS: usize = 1 << 18;
/// For each term of a program: the room for cuts and for the factor, in terms, beside [`LEAST_ROOM`].
const ROOM_PER_TERM: usize = 2;
const LEAST_ROOM: usize = 1 << 14;
/// A term is kept exactly, by row and by column, in lists that double, and is copied as cuts are sought.
const BYTES_PER_TERM: usize = 160;
const BYTES_PER_ALIAS: usize = 16;
/// A sum of so many terms is taken for a sum of costs.
const LONG_SUM: usize = 5;

/// The steps with which a relaxation starts.
struct Grant {
    fixed: u64,
    per_term: u64,
}

const FAITHFUL_GRANT: Grant = Grant { fixed: 1 << 20, per_term: 256 };
const LOOSE_GRANT: Grant = Grant { fixed: 1 << 18, per_term: 256 };
const FEASIBILITY_GRANT: Grant = Grant { fixed: 1 << 12, per_term: 64 };

pub(crate) struct Setup {
    pub(super) program: Program,
    pub(super) objective: Option<Objective>,
    /// For the cuts, and again for the factor, in terms.
    pub(super) room: usize,
    pub(super) grant: u64,
}

impl Setup {
    pub(super) fn if_promising(
        model: &Model,
        aim: Option<Aim>,
        store: &mut Store,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Halt> {
        if is_promising(model, aim) { Self::new(model, aim, store, meter) } else { Ok(None) }
    }

    /// So that it runs at every node, however loose it is.
    #[cfg(test)]
    pub fn trusted(mut self) -> Self {
        self.program.is_faithful = true;
        self
    }

    /// It takes at most half of the memory that is free. `None` if that is too little, or the program has no rows.
    pub fn new(model: &Model, aim: Option<Aim>, store: &mut Store, meter: &mut Meter) -> Result<Option<Self>, Halt> {
        let free = meter.memory_limit().saturating_sub(store.bytes() + BYTES_PER_ALIAS * model.domains.len());
        let affordable = free / 2 / BYTES_PER_TERM;
        let most_terms = MOST_TERMS.min(affordable / (2 + ROOM_PER_TERM));
        if model.constraints.iter().map(|constraint| constraint.0.width()).sum::<usize>() > most_terms {
            return Ok(None);
        }
        let effort = &mut Effort::new(meter, u64::MAX);
        let (mut program, value) = linearise(model, aim.map(|aim| aim.var), store, most_terms, effort)?;
        let objective = aim
            .zip(value)
            .and_then(|(aim, value)| Objective::new(aim, &value, Column::Integer(aim.var).bounds(store), &mut program));
        effort.spend(8 * program.size)?;
        if program.rows.is_empty() || objective.is_some() != aim.is_some() || program.size >= affordable {
            return Ok(None);
        }
        let room = (LEAST_ROOM + ROOM_PER_TERM * program.size).min(affordable - program.size);
        let held = store.hold(BYTES_PER_TERM * (program.size + room));
        unless_interrupted(held, store)?;
        let Grant { fixed, per_term } = match objective {
            Some(_) if program.is_faithful => FAITHFUL_GRANT,
            Some(_) => LOOSE_GRANT,
            None => FEASIBILITY_GRANT,
        };
        Ok(Some(Self { grant: fixed + per_term * program.size as u64, program, objective, room }))
    }
}

/// A schedule gains only if it has a sum of costs. With no objective, only a model of long sums and clauses does.
fn is_promising(model: &Model, aim: Option<Aim>) -> bool {
    let rules = || model.constraints.iter().map(|constraint| &constraint.0);
    let is_choice = |rule: &Rule| matches!(rule, Rule::AtMostOne(_) | Rule::ExactlyOne(_));
    let long_sums = || {
        rules()
            .filter_map(|rule| match rule {
                Rule::Linear(comparison, Guard::Always) if comparison.sign != Sign::NonZero => {
                    Some(&comparison.expr.terms)
                }
                _ => None,
            })
            .filter(|terms| terms.len() >= LONG_SUM)
    };
    match aim {
        Some(aim) if rules().any(|rule| matches!(rule, Rule::Cumulative(..) | Rule::Disjunctive(_))) => {
            long_sums().flatten().any(|&(var, _)| var == aim.var)
        }
        Some(_) => true,
        None => {
            let choices = rules().filter(|rule| is_choice(rule) && rule.width() >= LONG_SUM);
            let is_linear = |rule| matches!(rule, &Rule::Linear(..) | &Rule::Clause(_)) || is_choice(rule);
            rules().all(is_linear) && long_sums().count() + choices.count() > 1
        }
    }
}
