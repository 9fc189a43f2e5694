//! The greatest or least of several variables.
//!
//! For the greatest: no item exceeds the result, the result lies between the highest lower bound and the highest upper
//! bound of the items, and if only one item can reach the result's lower bound, it must.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::engine::filters::inequality::{Bound, Inequality};
use crate::model::store::trail::Store;
use crate::model::variable::{IntVar, Literal};
use itertools::Itertools;

/// `result` is the greatest of `items`, or the least if `LEAST`. The code speaks of the greatest; for the least it
/// sees every value through `!`, which reverses their order and cannot overflow.
pub(crate) struct Extreme<const LEAST: bool> {
    pub items: Vec<IntVar>,
    pub result: IntVar,
}

impl<const LEAST: bool> Extreme<LEAST> {
    fn bounds(store: &Store, var: IntVar) -> (i64, i64) {
        let (min, max) = store.bounds(var);
        if LEAST { (!max, !min) } else { (min, max) }
    }

    fn at_least(var: IntVar, value: i64) -> Literal {
        if LEAST { var.is_at_most(!value) } else { var.is_at_least(value) }
    }

    fn at_most(var: IntVar, value: i64) -> Literal {
        if LEAST { var.is_at_least(!value) } else { var.is_at_most(value) }
    }
}

impl<const LEAST: bool> Filter for Extreme<LEAST> {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.items.iter().chain([&self.result]).for_each(|&var| to(var, Event::Bounds));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let result = self.result;
        let (floor, ceiling) = Self::bounds(store, result);
        let (mut highest_min, mut highest_max, mut leader) = (floor, i64::MIN, result);
        let (mut candidates, mut candidate) = (0, result);
        let mut settled = true;
        for &item in &self.items {
            let (min, max) = Self::bounds(store, item);
            if max > ceiling {
                store.enforce_because(Self::at_most(item, ceiling), |why| why.add(Self::at_most(result, ceiling)))?;
                settled &= Self::bounds(store, item).1 == ceiling;
            }
            if min > highest_min {
                (highest_min, leader) = (min, item);
            }
            if max >= floor {
                (candidates, candidate) = (candidates + 1, item);
            }
            highest_max = highest_max.max(max);
        }
        store
            .enforce_because(Self::at_least(result, highest_min), |why| why.add(Self::at_least(leader, highest_min)))?;
        store.enforce_because(Self::at_most(result, highest_max), |why| {
            why.extend(self.items.iter().map(|&item| Self::at_most(item, highest_max)));
        })?;
        if candidates == 1 && Self::bounds(store, candidate).0 < floor {
            settled = false;
            store.enforce_because(Self::at_least(candidate, floor), |why| {
                let others = self.items.iter().filter(|&&item| item != candidate);
                why.extend(others.map(|&item| !Self::at_least(item, floor)));
                why.add(Self::at_least(result, floor));
            })?;
        }
        settled &= Self::bounds(store, result) == (highest_min, highest_max.min(ceiling));
        Ok(if settled { Status::Settled } else { Status::Unsettled })
    }

    fn inequalities(&self, bound: Bound, store: &Store, out: &mut Vec<Inequality>) {
        let sign = if LEAST { -1 } else { 1 };
        let no_greater = |a, b| Inequality::signed(sign, &[(a, 1), (b, -1)], 0);
        let highest = self.items.iter().copied().max_by_key(|&item| Self::bounds(store, item).0);
        let item = if bound.var == self.result { highest } else { Some(bound.var) };
        out.extend(item.map(|item| no_greater(item, self.result)));

        // The only item that reaches the result's floor is the result.
        let floor = Self::bounds(store, self.result).0;
        if let Ok(&only) = self.items.iter().filter(|&&item| Self::bounds(store, item).1 >= floor).exactly_one() {
            let others = self.items.iter().filter(|&&item| item != only).map(|&item| !Self::at_least(item, floor));
            out.push(no_greater(self.result, only).given(others).given([Self::at_least(self.result, floor)]));
        }
    }

    fn cost(&self) -> usize {
        1 + self.items.len() / 4
    }
}
