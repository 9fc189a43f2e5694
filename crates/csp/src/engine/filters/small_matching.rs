//! All-different at domain strength where all values lie within 64 of each other, so that a set of them is one word.
//!
//! The method is that of [`super::matching`], with the graph searches done as operations on those words.
//!
//! Invariant: after the matching is repaired, each open term owns one bit of `taken`, and that bit is in its domain.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::model::store::domains::window_values;
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::Store;
use crate::model::variable::IntVar;

const WIDTH: usize = 64;

pub(crate) struct SmallMatching {
    /// Each variable, with the value that bit 0 stands for.
    terms: Vec<(IntVar, i64)>,
    /// By term: its domain, and its bit in the last matching.
    domains: [u64; WIDTH],
    matched: [usize; WIDTH],
    /// By bit, for those in `taken`.
    owners: [usize; WIDTH],
    taken: u64,
}

fn bits(set: u64) -> impl Iterator<Item = usize> {
    window_values(0, set).map(|bit| bit as usize)
}

impl SmallMatching {
    /// `None` if the shifted values are too far apart, or too many.
    pub fn new(terms: &[(IntVar, i64)], store: &Store) -> Option<Self> {
        let least = terms.iter().map(|&(var, offset)| store.min(var) + offset).min()?;
        let term = |&(var, offset): &(IntVar, i64)| {
            let fits = (store.max(var) + offset).abs_diff(least) < WIDTH as u64;
            Some((var, least.checked_sub(offset).filter(|_| fits)?))
        };
        let terms = terms.iter().map(term).collect::<Option<Vec<_>>>().filter(|terms| terms.len() <= WIDTH)?;
        Some(Self { terms, domains: [0; WIDTH], matched: [0; WIDTH], owners: [0; WIDTH], taken: 0 })
    }

    fn take(&mut self, term: usize, bit: usize) {
        (self.matched[term], self.owners[bit]) = (bit, term);
        self.taken |= 1 << bit;
    }

    /// Matches `term`, moving the owners of values not yet `tried`. It recurses at most once for each value.
    fn augment(&mut self, term: usize, tried: &mut u64) -> bool {
        let untried = self.domains[term] & !*tried;
        *tried |= untried;
        let free = bits(untried & !self.taken).next();
        let bit = free.or_else(|| bits(untried).find(|&bit| self.augment(self.owners[bit], tried)));
        bit.inspect(|&bit| self.take(term, bit)).is_some()
    }

    /// The taken values whose owners have no alternating path to a free one.
    fn tight_values(&self) -> u64 {
        let mut tight = self.taken;
        loop {
            let loosened = bits(tight).filter(|&bit| self.domains[self.owners[bit]] & !tight != 0);
            match loosened.fold(0, |set, bit| set | 1 << bit) {
                0 => break,
                loosened => tight &= !loosened,
            }
        }
        tight
    }

    /// The values that the domains of owners lead to from the tight value `start`.
    fn hall_set_from(&self, start: usize) -> u64 {
        let (mut hall_set, mut frontier) = (0, 1u64 << start);
        while frontier != 0 {
            hall_set |= frontier;
            frontier = bits(frontier).fold(0, |set, bit| set | self.domains[self.owners[bit]]) & !hall_set;
        }
        hall_set
    }

    /// The values of `hall_set` from which the domains of owners lead to `start`.
    fn leading_to(&self, start: usize, hall_set: u64) -> u64 {
        let mut same = 1u64 << start;
        loop {
            let leading = bits(hall_set & !same).filter(|&bit| self.domains[self.owners[bit]] & same != 0);
            match leading.fold(0, |set, bit| set | 1 << bit) {
                0 => break,
                leading => same |= leading,
            }
        }
        same
    }

    /// Names what confines the open terms whose domains lie within `values`.
    fn blame(&self, open: u64, values: u64, why: &mut Explanation<'_>) {
        for (var, base) in bits(open).filter(|&term| self.domains[term] & !values == 0).map(|term| self.terms[term]) {
            let (low, high) = (values.trailing_zeros(), values.ilog2());
            let gaps = !values & u64::MAX << low & u64::MAX >> (63 - high);
            let value = |bit: u32| base.saturating_add(bit.into());
            why.extend([var.is_at_least(value(low)), var.is_at_most(value(high))]);
            why.extend(bits(gaps).filter_map(|bit| base.checked_add(bit as i64)).map(|value| var.is_not(value)));
        }
    }
}

impl Filter for SmallMatching {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.terms.iter().for_each(|&(var, _)| to(var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        // The engine has removed the values of fixed terms from the rest.
        let (mut open, mut unmatched) = (0, 0);
        self.taken = 0;
        for term in 0..self.terms.len() {
            let (var, base) = self.terms[term];
            if !store.is_fixed(var) {
                open |= 1 << term;
                self.domains[term] = store.window(var, base);
                if (self.domains[term] & !self.taken) >> self.matched[term] & 1 == 1 {
                    self.take(term, self.matched[term]);
                } else {
                    unmatched |= 1 << term;
                }
            }
        }
        for term in bits(unmatched) {
            let mut tried = 0;
            if !self.augment(term, &mut tried) {
                return Err(store.fail_because(|why| self.blame(open, tried, why)));
            }
        }

        let mut unplaced = self.tight_values();
        while let Some(start) = bits(unplaced).next() {
            let hall_set = self.hall_set_from(start);
            for term in bits(open).filter(|&term| hall_set >> self.matched[term] & 1 == 0) {
                let (var, base) = self.terms[term];
                for value in window_values(base, self.domains[term] & hall_set) {
                    store.enforce_because(var.is_not(value), |why| self.blame(open, hall_set, why))?;
                }
            }
            // The values that lead back to `start` have the same Hall set.
            unplaced &= !self.leading_to(start, hall_set);
        }
        Ok(if open == 0 { Status::Entailed } else { Status::Settled })
    }

    fn cost(&self) -> usize {
        32
    }
}
