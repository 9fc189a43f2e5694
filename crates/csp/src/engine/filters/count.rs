//! `count` of the variables take `value`.
//!
//! The count lies between the number of variables that must take the value and the number that may. When it is forced
//! to either end, so are all the undecided variables.
//!
//! Invariant: variables are swapped only within the undecided prefix, so restoring its length restores its members.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Cell, Store};
use crate::model::variable::{IntVar, Literal};

pub(crate) struct Occurrences {
    /// The first `undecided` may or may not take the value.
    vars: Vec<IntVar>,
    value: i64,
    count: IntVar,
    /// The next cell is the number of the others that take it.
    undecided: Cell,
}

impl Occurrences {
    pub fn new(vars: Vec<IntVar>, value: i64, count: IntVar, store: &mut Store) -> Self {
        Self { undecided: store.add_cells([vars.len() as u64, 0]), vars, value, count }
    }

    /// Names the decided variables that take the value, or those that do not.
    fn blame(&self, undecided: usize, taking: bool, why: &mut Explanation<'_>) {
        for &var in &self.vars[undecided..] {
            if why.contains(var, self.value) == taking {
                why.add(self.literal(var, taking));
            }
        }
    }

    fn literal(&self, var: IntVar, taking: bool) -> Literal {
        if taking { var.is(self.value) } else { var.is_not(self.value) }
    }
}

impl Filter for Occurrences {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.vars.iter().for_each(|&var| to(var, Event::Domain));
        to(self.count, Event::Bounds);
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let mut undecided = store.read(self.undecided) as usize;
        let mut least = store.read(self.undecided.plus(1)) as i64;
        for at in (0..undecided).rev() {
            let possible = store.contains(self.vars[at], self.value);
            if !possible || store.is_fixed(self.vars[at]) {
                least += i64::from(possible);
                undecided -= 1;
                self.vars.swap(at, undecided);
            }
        }
        store.write(self.undecided, undecided as u64);
        store.write(self.undecided.plus(1), least as u64);
        let most = least + undecided as i64;
        store.enforce_because(self.count.is_at_least(least), |why| self.blame(undecided, true, why))?;
        store.enforce_because(self.count.is_at_most(most), |why| self.blame(undecided, false, why))?;
        let (taking, limit) = match store.bounds(self.count) {
            (_, max) if max == least => (false, self.count.is_at_most(least)),
            (min, _) if min == most => (true, self.count.is_at_least(most)),
            _ => return Ok(Status::Unsettled),
        };
        store.enforce_all_because(self.vars[..undecided].iter().map(|&var| self.literal(var, taking)), |why| {
            why.add(limit);
            self.blame(undecided, !taking, why);
        })?;
        Ok(Status::Entailed)
    }

    fn cost(&self) -> usize {
        1 + self.vars.len() / 4
    }

    fn bytes(&self) -> usize {
        size_of_val(&self.vars[..])
    }
}
