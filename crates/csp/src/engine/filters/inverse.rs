//! Keeps two permutations the inverse of each other. Their values are known to be in range.
//!
//! The constraint is a channel: a value removed on one side, or taken, is removed or taken on the other.
//!
//! Invariant: a trailed bit set holds each domain as it was at the last run, so each removal is passed on once.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::model::rule::Successors;
use crate::model::store::domains::window_values;
use crate::model::store::trail::{Cell, Conflict, Store};
use crate::model::variable::IntVar;

pub(crate) struct Inverse {
    sides: [Successors; 2],
    /// For each side, variable and 64 values: those whose removal has not been passed on.
    seen: Cell,
}

impl Inverse {
    pub fn new(sides: [Successors; 2], store: &mut Store) -> Result<Self, Conflict> {
        let length = sides[0].vars.len();
        store.reserve_cells(length.saturating_mul(2 * length.div_ceil(64)))?;
        let all_values = (0..length).step_by(64).map(|from| u64::MAX >> 64usize.saturating_sub(length - from));
        let seen = store.add_cells([]);
        for _ in 0..2 * length {
            store.add_cells(all_values.clone());
            store.pace(length / 64)?;
        }
        Ok(Self { sides, seen })
    }
}

impl Filter for Inverse {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.sides.iter().flat_map(|side| &side.vars).for_each(|&var| to(var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let [forward, backward] = &self.sides;
        let mut seen = self.seen;
        for (side, other) in [(forward, backward), (backward, forward)] {
            let partner = |value: i64| other.vars[(value - side.first) as usize];
            for (&var, name) in side.vars.iter().zip(other.first..) {
                for from in (side.first..).take(side.vars.len()).step_by(64) {
                    let present = store.window(var, from);
                    let lost = store.read(seen) & !present;
                    store.pace(if store.is_dense(var) { 1 } else { 64 } + 8 * lost.count_ones() as usize)?;
                    for value in window_values(from, lost) {
                        store.enforce_because(partner(value).is_not(name), |why| why.add(var.is_not(value)))?;
                    }
                    store.write(seen, present);
                    seen = seen.plus(1);
                }
                if let Some(value) = store.value(var) {
                    store.enforce_because(partner(value).is(name), |why| why.add(var.is(value)))?;
                }
            }
        }
        Ok(Status::Unsettled)
    }

    fn cost(&self) -> usize {
        let length = self.sides[0].vars.len();
        4 + length * length.div_ceil(64) / 2
    }
}
