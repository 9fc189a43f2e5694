//! The order of decisions: the variable of the domain that was last in a conflict comes first.
//!
//! This is "variable move to front" (Biere and Fröhlich, "Evaluating CDCL Variable Scoring Schemes", SAT 2015), kept in
//! a vector whose end is the front. It needs no heap, which matters when most calls end after a few conflicts.

use crate::engine::cdcl::assignment::{Assignment, Value};
use crate::engine::cdcl::literal::Variable;

#[derive(Debug)]
pub(super) struct Queue {
    /// The domain. A variable that moves to the front leaves a stale entry behind.
    entries: Vec<Variable>,
    stale: usize,
    /// For each variable of the domain, its newest entry.
    places: Vec<u32>,
    /// For each variable, the time of its last move.
    stamps: Vec<u64>,
    clock: u64,
    /// Every variable from here to the front is set.
    cursor: usize,
    /// A new domain is put in order by its first decision, which many calls never reach.
    is_ordered: bool,
}

impl Queue {
    /// It has the tables for the activation variable, which is never decided on.
    pub(super) fn new() -> Self {
        Self { entries: Vec::new(), stale: 0, places: vec![0], stamps: vec![0], clock: 0, cursor: 0, is_ordered: true }
    }

    pub(super) fn add_variable(&mut self, variable: Variable) {
        self.places.push(self.entries.len() as u32);
        self.stamps.push(0);
        self.entries.push(variable);
        self.cursor = self.entries.len();
    }

    /// Changes the domain, at level 0. Of the variables that have never moved, the earlier in `domain` come first.
    pub(super) fn restrict(&mut self, domain: &[Variable], assignment: &mut Assignment) {
        for variable in self.entries.drain(..) {
            assignment.replace(variable, Value::Unset, Value::Outside);
        }
        let unset = domain.iter().rev().filter(|&&variable| assignment.replace(variable, Value::Outside, Value::Unset));
        self.entries.extend(unset);
        (self.stale, self.is_ordered) = (0, false);
    }

    /// Moves variables that are set to the front, and keeps their order.
    pub(super) fn bump(&mut self, variables: &mut [Variable]) {
        variables.sort_unstable_by_key(|variable| (self.stamps[variable.index()], variable.index()));
        for &variable in variables.iter().filter(|&&variable| variable != Variable::ACTIVATION) {
            self.clock += 1;
            self.stamps[variable.index()] = self.clock;
            if self.is_ordered {
                self.places[variable.index()] = self.entries.len() as u32;
                self.entries.push(variable);
                self.stale += 1;
            }
        }
        if self.stale > self.entries.len() / 4 * 3 {
            self.drop_stale();
        }
    }

    /// Notes that a variable is no longer set.
    #[inline]
    pub(super) fn release(&mut self, variable: Variable) {
        self.cursor = self.cursor.max(self.places[variable.index()] as usize + 1);
    }

    /// The unset variable that is nearest to the front.
    pub(super) fn pick(&mut self, assignment: &Assignment) -> Option<Variable> {
        self.put_in_order();
        let candidates = &self.entries[..self.cursor.min(self.entries.len())];
        let place = candidates.iter().rposition(|variable| assignment.value(variable.literal()) == Value::Unset);
        self.cursor = place.unwrap_or(0);
        place.map(|place| self.entries[place])
    }

    /// The domain, from the front.
    pub(super) fn front_to_back(&mut self) -> impl Iterator<Item = Variable> {
        self.put_in_order();
        self.drop_stale();
        self.entries.iter().rev().copied()
    }

    fn put_in_order(&mut self) {
        if !self.is_ordered {
            self.entries.sort_by_key(|variable| self.stamps[variable.index()]);
            self.renumber();
            self.is_ordered = true;
        }
    }

    fn drop_stale(&mut self) {
        let mut places = 0..;
        self.entries.retain(|variable| places.next() == Some(self.places[variable.index()]));
        self.renumber();
    }

    fn renumber(&mut self) {
        for (place, variable) in self.entries.iter().enumerate() {
            self.places[variable.index()] = place as u32;
        }
        (self.stale, self.cursor) = (0, self.entries.len());
    }
}
