//! Variables that must differ. They are common enough to bypass the agenda: when one is fixed, its value is removed
//! from its peers at once.

use crate::engine::propagation::lists::Lists;
use crate::model::store::history::Reason;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::IntVar;

/// A variable plus an offset.
pub(crate) type Shifted = (IntVar, i64);

pub(crate) struct Peers {
    /// By variable: `(other, shift)` if `other ≠ variable + shift`.
    pairs: Lists<Shifted>,
    /// By variable: its groups, and its place in each.
    memberships: Lists<(u32, u32)>,
    groups: Vec<Vec<Shifted>>,
}

impl Peers {
    pub fn new(pairs: &[(u32, Shifted)], groups: Vec<Vec<Shifted>>, store: &mut Store) -> Result<Self, Conflict> {
        let memberships = Lists::generated(store.variable_count(), |emit| {
            (0..).zip(&groups).try_for_each(|(id, group)| {
                (0..).zip(group).for_each(|(place, (var, _))| emit(var.index(), (id, place)));
                store.pace(group.len())
            })
        })?;
        Ok(Self { pairs: Lists::new(store.variable_count(), pairs), memberships, groups })
    }

    /// The number of peers of `var`, with one more for each of its groups.
    pub fn count(&self, var: IntVar) -> usize {
        let groups = self.memberships.get(var.index()).iter().map(|&(group, _)| self.groups[group as usize].len());
        self.pairs.get(var.index()).len() + groups.sum::<usize>()
    }

    /// Calls `each` with every peer of `var` and the value that it may not take if `var` takes `value`. Returns the
    /// number of peers.
    #[inline]
    pub fn for_each(
        &self,
        var: IntVar,
        value: i64,
        mut each: impl FnMut(IntVar, i64) -> Result<(), Conflict>,
    ) -> Result<usize, Conflict> {
        let pairs = self.pairs.get(var.index());
        let mut count = pairs.len();
        for &(other, shift) in pairs {
            if let Some(value) = value.checked_add(shift) {
                each(other, value)?;
            }
        }
        for &(group, place) in self.memberships.get(var.index()) {
            let group = &self.groups[group as usize];
            let taken = value + group[place as usize].1;
            for part in [&group[..place as usize], &group[place as usize + 1..]] {
                for &(other, offset) in part {
                    if let Some(value) = taken.checked_sub(offset) {
                        each(other, value)?;
                    }
                }
            }
            count += group.len();
        }
        Ok(count)
    }

    /// Removes the value of the fixed variable `var` from its peers, and returns their number.
    #[inline]
    pub fn exclude(&self, var: IntVar, store: &mut Store) -> Result<usize, Conflict> {
        store.reason = Reason::Taken(var);
        self.for_each(
            var,
            store.min(var),
            #[inline(always)]
            |other, value| store.remove(other, value),
        )
    }
}
