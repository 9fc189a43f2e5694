//! The values to which constraints confine single variables. These are taken out before the store has its variables,
//! since it removes only one value at a time.

use crate::model::domain::Domain;
use crate::model::expr::Guard;
use crate::model::problem::Model;
use crate::model::rule::{Rule, Successors};
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::IntVar;

/// The elementary steps, and the passing memory, of sorting one value into a domain.
const STEPS_PER_VALUE: usize = 16;
const BYTES_PER_VALUE: usize = 64;

/// The model's domains, without the values that a constraint alone rules out.
pub(super) fn restricted_domains(model: &Model, store: &mut Store) -> Result<Vec<Domain>, Conflict> {
    store.hold(size_of_val(&model.domains[..]))?;
    let mut restrictions = Restrictions { domains: model.domains.clone(), store };
    model.constraints.iter().try_for_each(|constraint| restrictions.apply(&constraint.0))?;
    Ok(restrictions.domains)
}

struct Restrictions<'a> {
    domains: Vec<Domain>,
    store: &'a mut Store,
}

fn positions(first: i64, length: usize) -> Domain {
    Domain::from(first..first.saturating_add(length as i64))
}

impl Restrictions<'_> {
    fn apply(&mut self, rule: &Rule) -> Result<(), Conflict> {
        match rule {
            Rule::Circuit(successors) | Rule::Subcircuit(successors) => self.confine_successors(successors),
            Rule::BinPacking(packing) => {
                let bins = positions(packing.first, packing.amounts.len());
                packing.items.iter().try_for_each(|item| self.confine(item.bin, &bins))
            }
            Rule::Inverse(sides) => sides.iter().try_for_each(|side| self.confine_successors(side)),
            Rule::Member(var, domain, Guard::Always) => self.confine(*var, domain),
            Rule::Element { items, index, first, .. } => self.confine(*index, &positions(*first, items.len())),
            Rule::Lookup { constants, index, first, value } => {
                self.confine(*index, &positions(*first, constants.len()))?;
                let Some(value) = value.variable() else { return Ok(()) };
                let constants = self.collect(constants.iter().copied())?;
                self.confine(value, &constants)
            }
            Rule::Table(vars, rows) => vars.iter().enumerate().try_for_each(|(at, &var)| {
                let column = self.collect(rows.iter().map(|row| row[at]))?;
                self.confine(var, &column)
            }),
            Rule::Regular(vars, automaton) => {
                let symbols = self.collect(automaton.symbols())?;
                vars.iter().try_for_each(|&var| self.confine(var, &symbols))
            }
            _ => self.store.pace(1),
        }
    }

    fn collect(&mut self, values: impl ExactSizeIterator<Item = i64>) -> Result<Domain, Conflict> {
        self.store.make_room(values.len() * BYTES_PER_VALUE)?;
        self.store.pace(values.len() * STEPS_PER_VALUE)?;
        Ok(values.collect())
    }

    fn confine_successors(&mut self, Successors { vars, first }: &Successors) -> Result<(), Conflict> {
        let range = positions(*first, vars.len());
        vars.iter().try_for_each(|&var| self.confine(var, &range))
    }

    fn confine(&mut self, var: IntVar, allowed: &Domain) -> Result<(), Conflict> {
        let domain = &mut self.domains[var.index()];
        let narrowed = domain.intersection(allowed);
        self.store.pace((domain.range_count() + narrowed.range_count()) * STEPS_PER_VALUE)?;
        if narrowed != *domain {
            self.store.hold(2 * narrowed.bytes())?;
            *domain = narrowed;
        }
        Ok(())
    }
}
