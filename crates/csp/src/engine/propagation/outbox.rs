//! The learned clauses that one search passes on to others.
//!
//! Each search numbers its atoms as it meets them, and the variables that compiling adds are its own. So a clause
//! travels as plain literals, and only if all its variables are the model's.

use crate::model::variable::Literal;
use std::sync::Arc;

/// A longer clause seldom prunes in a search that did not learn it.
const LONGEST: usize = 8;
/// The most clauses that wait to be taken.
const CAPACITY: usize = 256;

pub(crate) type SharedClause = Arc<[Literal]>;

pub(crate) struct Outbox {
    model_variables: usize,
    clauses: Vec<SharedClause>,
}

impl Outbox {
    /// The most that one clause takes in a list.
    pub const CLAUSE_BYTES: usize = LONGEST * size_of::<Literal>() + 3 * size_of::<SharedClause>();
    pub const BYTES: usize = CAPACITY * Self::CLAUSE_BYTES;

    pub fn new(model_variables: usize) -> Self {
        Self { model_variables, clauses: Vec::new() }
    }

    pub fn offer(&mut self, clause: &[Literal]) {
        let has_room = clause.len() <= LONGEST && self.clauses.len() < CAPACITY;
        if has_room && clause.iter().all(|literal| literal.var.index() < self.model_variables) {
            self.clauses.push(clause.into());
        }
    }

    pub fn take(&mut self) -> Vec<SharedClause> {
        std::mem::take(&mut self.clauses)
    }
}
