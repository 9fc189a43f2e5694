//! Runs a user's [`Propagator`].
//!
//! Nothing is taken on trust that can be checked: an ignored conflict still fails, a leaf is put to `holds`, and an
//! explanation with a literal that was not true is replaced by the whole domains.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::model::propagator::Propagator;
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::{IntVar, Literal};
use std::sync::Arc;

pub(crate) struct Custom {
    pub vars: Vec<IntVar>,
    pub propagator: Arc<dyn Propagator>,
}

impl Filter for Custom {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.vars.iter().for_each(|&var| to(var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        self.propagator.propagate(store)?;
        // The propagator may have ignored the result of a change.
        if store.failure.is_some() {
            return Err(Conflict);
        }
        match self.vars.iter().map(|&var| store.value(var)).collect::<Option<Vec<_>>>() {
            None => Ok(Status::Unsettled),
            Some(values) if self.propagator.holds(&values) => Ok(Status::Entailed),
            Some(_) => Err(store.fail_because(|why| self.vars.iter().for_each(|&var| why.add_bounds(var)))),
        }
    }

    fn explain(&self, literal: Option<Literal>, why: &mut Explanation<'_>) {
        if !why.try_adding(|why| self.propagator.explain(literal, why)) {
            self.vars.iter().for_each(|&var| why.add_domain(var));
        }
    }

    fn cost(&self) -> usize {
        16 + self.vars.len()
    }
}
