//! Keeps a variable within the bounds of the options that it may still equal, before any is chosen.
//!
//! It only helps other filters, which must see to it that an option is chosen when the condition holds, and that the
//! variable equals the chosen one.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::Store;
use crate::model::variable::{IntVar, Literal};

pub(crate) struct Hull {
    pub condition: Literal,
    pub result: IntVar,
    pub options: Vec<Candidate>,
}

#[derive(Clone, Copy)]
pub(crate) struct Candidate {
    pub chosen: Literal,
    pub var: IntVar,
}

impl Hull {
    /// Names, for each option, that it keeps to the `bound`, or else that it is not chosen.
    fn blame(&self, bound: impl Fn(IntVar) -> Literal, why: &mut Explanation<'_>) {
        why.add(self.condition);
        for option in &self.options {
            if !why.try_adding(|why| why.add(bound(option.var))) {
                why.add(!option.chosen);
            }
        }
    }
}

impl Filter for Hull {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        to(self.condition.var, Event::making_true(self.condition));
        for option in &self.options {
            to(option.chosen.var, Event::making_true(!option.chosen));
            to(option.var, Event::Bounds);
        }
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        if !store.is_true(self.condition) {
            return Ok(Status::Settled);
        }
        let possible = self.options.iter().filter(|option| !store.is_false(option.chosen));
        let widen = |(min, max): (i64, i64), (low, high): (i64, i64)| (min.min(low), max.max(high));
        let Some((min, max)) = possible.map(|option| store.bounds(option.var)).reduce(widen) else {
            return Ok(Status::Settled);
        };
        store.enforce_because(self.result.is_at_least(min), |why| self.blame(|var| var.is_at_least(min), why))?;
        store.enforce_because(self.result.is_at_most(max), |why| self.blame(|var| var.is_at_most(max), why))?;
        Ok(Status::Unsettled)
    }

    fn cost(&self) -> usize {
        1 + self.options.len() / 4
    }
}
