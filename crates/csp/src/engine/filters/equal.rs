//! `x = y + offset`, value by value.
//!
//! Bounds are copied both ways until they agree, and then holes, 64 values at a time. Each change has one literal of
//! the other variable as its reason. While the condition is undecided, the filter only looks for domains that cannot
//! meet.

use crate::engine::filters::filter::{Condition, Event, Filter, Filtered, Status};
use crate::engine::filters::inequality::{Bound, Inequality};
use crate::model::store::domains::window_values;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::IntVar;

/// Holes are copied only between domains narrower than this.
const COPIED_SPAN: u64 = 4096;

/// Shifting either variable's bounds by the offset must not overflow.
pub(crate) struct Equal {
    pub x: IntVar,
    pub y: IntVar,
    pub offset: i64,
    pub condition: Condition,
}

impl Equal {
    fn directions(&self) -> [(IntVar, IntVar, i64); 2] {
        [(self.x, self.y, self.offset), (self.y, self.x, -self.offset)]
    }

    /// Gives both variables the same domain; the condition is true.
    pub fn unify(&self, store: &mut Store) -> Result<(), Conflict> {
        let Self { x, y, offset, condition } = *self;
        let copy = |store: &mut Store, literal, source| {
            store.enforce_because(literal, |why| why.extend(condition.0.into_iter().chain([source])))
        };
        // Only holes make this loop again, so it ends.
        while store.bounds(x) != (store.min(y) + offset, store.max(y) + offset) {
            for (to, from, shift) in self.directions() {
                let (min, max) = store.bounds(from);
                if min == max {
                    return copy(store, to.is(min + shift), from.is(min));
                }
                copy(store, to.is_at_least(min + shift), from.is_at_least(min))?;
                copy(store, to.is_at_most(max + shift), from.is_at_most(max))?;
            }
        }
        let (min, max) = store.bounds(y);
        if max.abs_diff(min) < COPIED_SPAN && (store.may_have_holes(x) || store.may_have_holes(y)) {
            for from in (min..max).step_by(64) {
                let (in_x, in_y) = (store.window(x, from + offset), store.window(y, from));
                for value in window_values(from, in_x & !in_y) {
                    copy(store, x.is_not(value + offset), y.is_not(value))?;
                }
                for value in window_values(from, in_y & !in_x) {
                    copy(store, y.is_not(value), x.is_not(value + offset))?;
                }
            }
        }
        Ok(())
    }
}

impl Filter for Equal {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.condition.subscribe(to);
        to(self.x, Event::Domain);
        to(self.y, Event::Domain);
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        match self.condition.truth(store) {
            Some(false) => return Ok(Status::Entailed),
            Some(true) => return self.unify(store).map(|()| Status::Settled),
            None => {}
        }
        for (to, from, shift) in self.directions() {
            let (min, max) = store.bounds(from);
            if min == max && !store.contains(to, min + shift) {
                return self.condition.refute(store, |why| why.extend([from.is(min), to.is_not(min + shift)]));
            }
            if store.max(to) < min + shift {
                let apart = [from.is_at_least(min), !to.is_at_least(min + shift)];
                return self.condition.refute(store, |why| why.extend(apart));
            }
        }
        Ok(Status::Settled)
    }

    fn inequalities(&self, _bound: Bound, store: &Store, out: &mut Vec<Inequality>) {
        if self.condition.truth(store) == Some(true) {
            let side = |sign| Inequality::signed(sign, &[(self.x, 1), (self.y, -1)], self.offset.into());
            out.extend([1, -1].map(|sign| side(sign).given(self.condition.0)));
        }
    }
}
