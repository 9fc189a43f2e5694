//! Tries the arguments that refute a model at once, where they are cheap beside compiling it.

use crate::engine::presolve::aliases::is_binary;
use crate::engine::presolve::counting;
use crate::engine::presolve::effort::Effort;
use crate::engine::presolve::equations::Equations;
use crate::engine::presolve::form::Form;
use crate::model::expr::{Comparison, Guard, Sign};
use crate::model::problem::Model;
use crate::model::rule::Rule;
use crate::model::store::trail::Store;
use search_support::StopReason;
use search_support::meter::Meter;

const STEPS_PER_ITEM: u64 = 128;
const BYTES_PER_ITEM: usize = 256;
/// Over narrower domains, the search soon meets a contradiction of parity by itself.
const WIDE: u64 = 1 << 10;
const EQUATION_STEPS: u64 = 1 << 16;
const MOST_EQUATION_TERMS: usize = 1 << 11;

/// Whether counting shows that `model` has no solution. `store` is at the root.
pub(crate) fn by_counting(model: &Model, store: &Store, meter: &mut Meter) -> Result<bool, StopReason> {
    let rules = || model.constraints.iter().map(|constraint| &constraint.0);
    let is_count = |rule: &Rule| match rule {
        Rule::Linear(Comparison { expr, .. }, Guard::Always) => {
            expr.terms.iter().filter(|&&(var, _)| is_binary(var, store)).count() > 2
        }
        _ => matches!(rule, Rule::AtMostOne(_) | Rule::ExactlyOne(_)),
    };
    let is_clause = |rule: &Rule| matches!(rule, Rule::Clause(_));
    // Clauses beside other constraints mostly link those, and count nothing.
    if !rules().any(is_count) && !rules().all(is_clause) {
        return Ok(false);
    }
    let is_read = |rule: &&Rule| matches!(rule, Rule::Linear(_, Guard::Always)) || is_clause(rule) || is_count(rule);
    let items: usize = rules().filter(is_read).map(Rule::width).sum();
    let bytes = BYTES_PER_ITEM * items + BYTES_PER_ITEM / 4 * model.domains.len();
    if items == 0 || meter.check_memory(store.bytes().saturating_add(bytes)).is_err() {
        return Ok(false);
    }
    counting::is_refuted(model, store, &mut Effort::new(meter, STEPS_PER_ITEM * items as u64))
}

/// Whether the equations of `model` have no solution in integers. Propagation would narrow them one value at a time.
pub(crate) fn by_divisibility(model: &Model, meter: &mut Meter) -> Result<bool, StopReason> {
    let (mut unsolved, mut terms) = (Vec::new(), 0);
    for constraint in &model.constraints {
        if let Rule::Linear(Comparison { expr, sign: Sign::Zero }, Guard::Always) = &constraint.0
            && terms + expr.terms.len() <= MOST_EQUATION_TERMS
            && expr.terms.iter().any(|(var, _)| model.domains[var.index()].size() > WIDE)
        {
            terms += expr.terms.len();
            unsolved.extend(Form::of(expr, &model.domains));
        }
    }
    let mut equations = Equations { unsolved, passengers: Vec::new() };
    Ok(equations.unsolved.len() > 1 && !equations.solve(&mut Effort::new(meter, EQUATION_STEPS))?)
}
