//! `items[index - first] = value`, where the items are variables and the index is known to be in range.
//!
//! An index stays only while its item and the value can be equal, and the value keeps only what some such item offers.
//! Once the index is fixed, the constraint is an equality.

use crate::engine::filters::equal::Equal;
use crate::engine::filters::filter::{Condition, Event, Filter, Filtered, Status};
use crate::engine::filters::inequality::{Bound, Inequality};
use crate::model::store::domains::window_values;
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::{IntVar, Literal};

pub(crate) struct Element {
    pub items: Vec<IntVar>,
    pub index: IntVar,
    pub first: i64,
    pub value: IntVar,
}

impl Element {
    /// Every item that can be chosen meets `shared`, so the value does.
    fn inherit(&self, store: &mut Store, shared: impl Fn(IntVar) -> Literal) -> Result<(), Conflict> {
        store.enforce_because(shared(self.value), |why: &mut Explanation<'_>| {
            for (&item, at) in self.items.iter().zip(self.first..) {
                why.add(if why.contains(self.index, at) { shared(item) } else { self.index.is_not(at) });
            }
        })
    }
}

impl Filter for Element {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.items.iter().chain([&self.index, &self.value]).for_each(|&var| to(var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let Self { index, first, value, .. } = *self;
        if let Some(at) = store.value(index) {
            let condition = Condition(Some(index.is(at)));
            Equal { x: value, y: self.items[(at - first) as usize], offset: 0, condition }.unify(store)?;
            return Ok(if store.is_fixed(value) { Status::Entailed } else { Status::Settled });
        }
        let (min, max) = store.bounds(value);
        // A narrow value is compared member by member, a wide one by its bounds.
        let members = (max.abs_diff(min) < 64).then(|| store.window(value, min));
        let (mut lowest, mut highest, mut offered) = (i64::MAX, i64::MIN, 0);
        let mut next = Some(store.min(index));
        while let Some(at) = next {
            let item = self.items[(at - first) as usize];
            let (low, high) = store.bounds(item);
            let shared = members.map(|members| members & store.window(item, min));
            if high < min {
                let apart = [value.is_at_least(min), !item.is_at_least(min)];
                store.enforce_because(index.is_not(at), |why| why.extend(apart))?;
            } else if low > max {
                let apart = [value.is_at_most(max), !item.is_at_most(max)];
                store.enforce_because(index.is_not(at), |why| why.extend(apart))?;
            } else if shared == Some(0) {
                store.enforce_because(index.is_not(at), |why| {
                    why.add_domain(value);
                    why.extend(window_values(min, members.unwrap_or(0)).map(|member| item.is_not(member)));
                })?;
            } else {
                (lowest, highest, offered) = (lowest.min(low), highest.max(high), offered | shared.unwrap_or(0));
            }
            next = store.next_after(index, at);
        }
        self.inherit(store, |var| var.is_at_least(lowest))?;
        self.inherit(store, |var| var.is_at_most(highest))?;
        for member in window_values(min, members.unwrap_or(0) & !offered) {
            self.inherit(store, |var| var.is_not(member))?;
        }
        Ok(Status::Unsettled)
    }

    fn inequalities(&self, bound: Bound, store: &Store, out: &mut Vec<Inequality>) {
        if let Some(at) = store.value(self.index) {
            let (item, condition) = (self.items[(at - self.first) as usize], Condition(Some(self.index.is(at))));
            Equal { x: self.value, y: item, offset: 0, condition }.inequalities(bound, store, out);
        }
    }

    fn cost(&self) -> usize {
        1 + self.items.len() / 2
    }
}
