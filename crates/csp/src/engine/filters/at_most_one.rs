//! At most one of some literals is true.
//!
//! The filter sleeps until a literal becomes true. That literal is then the whole reason for the others being false,
//! as in a binary clause for each pair, but in linear memory.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::model::store::trail::Store;
use crate::model::variable::{IntVar, Literal};

pub(crate) struct AtMostOne {
    pub literals: Vec<Literal>,
}

impl Filter for AtMostOne {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.literals.iter().for_each(|&literal| to(literal.var, Event::making_true(literal)));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let Some(at) = self.literals.iter().position(|&literal| store.is_true(literal)) else {
            return Ok(Status::Settled);
        };
        let others = self.literals[..at].iter().chain(&self.literals[at + 1..]);
        store.enforce_all_because(others.map(|&other| !other), |why| why.add(self.literals[at]))?;
        Ok(Status::Entailed)
    }

    fn cost(&self) -> usize {
        1 + self.literals.len() / 16
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.literals[..])
    }
}
