//! Ties the load of each bin to the items that go into it. The bins are known to be in range, and another filter makes
//! the loads add up to the total weight.
//!
//! A load lies between the weight that is packed into its bin and the weight that still may be. An item is kept out of
//! a bin that it would overfill, and put into one that cannot be filled without it.
//!
//! Invariant: the items are sorted heaviest first, so a reason names as few as it can, and the search for items to prune
//! ends at the first that fits. The bounds of loads change often and are explained on demand.
//!
//! Source: Shaw, *A constraint for bin packing* (2004), of which these are the basic rules.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::model::packing::Item;
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::{IntVar, Literal, Relation};
use std::cmp::Reverse;

pub(crate) struct BinPacking {
    items: Vec<Item>,
    total: i64,
    /// The value that names the first bin.
    first: i64,
    bins: Vec<Bin>,
}

#[derive(Clone, Copy)]
struct Bin {
    name: i64,
    load: IntVar,
    /// The weight that must go into it, and the weight that may, as of the latest run.
    packed: i64,
    possible: i64,
}

/// What is known of an item and a bin.
#[derive(Clone, Copy)]
enum Placement {
    In(i64),
    OutOf(i64),
}

impl Placement {
    fn literal(self, item: &Item) -> Literal {
        match self {
            Self::In(bin) => item.bin.is(bin),
            Self::OutOf(bin) => item.bin.is_not(bin),
        }
    }

    fn was_true(self, item: &Item, why: &Explanation<'_>) -> bool {
        match self {
            Self::In(bin) => why.min(item.bin) == bin && why.max(item.bin) == bin,
            Self::OutOf(bin) => !why.contains(item.bin, bin),
        }
    }
}

impl BinPacking {
    pub fn new(items: &[Item], loads: &[IntVar], first: i64) -> Self {
        let mut items: Vec<Item> = items.iter().copied().filter(|item| item.weight > 0).collect();
        items.sort_by_key(|item| Reverse(item.weight));
        let bins = (first..).zip(loads).map(|(name, &load)| Bin { name, load, packed: 0, possible: 0 }).collect();
        Self { total: items.iter().map(|item| item.weight).sum(), items, first, bins }
    }

    fn weigh(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.bins.iter_mut().for_each(|bin| (bin.packed, bin.possible) = (0, 0));
        for item in &self.items {
            let packed = if store.is_fixed(item.bin) { item.weight } else { 0 };
            for name in store.values(item.bin) {
                let bin = &mut self.bins[(name - self.first) as usize];
                bin.packed += packed;
                bin.possible += item.weight;
            }
            store.pace(store.size(item.bin) as usize)?;
        }
        Ok(())
    }

    /// Names items with this placement that weigh at least `needed`, and returns what they weigh. Those that have it in
    /// every solution count first, since they need no literal.
    fn blame(&self, placement: Placement, needed: i64, why: &mut Explanation<'_>) -> i64 {
        let root = why.root();
        let is_given = |item: &Item| root.is_true(placement.literal(item));
        let mut weight: i64 = self.items.iter().filter(|item| is_given(item)).map(|item| item.weight).sum();
        for item in &self.items {
            if weight >= needed {
                break;
            }
            if !is_given(item) && placement.was_true(item, why) {
                why.add(placement.literal(item));
                weight += item.weight;
            }
        }
        weight
    }

    /// Decides the items that are too heavy to be added to `bin`, or to be left out of it.
    fn prune_items(&self, bin: &Bin, store: &mut Store) -> Result<(), Conflict> {
        let (least, most) = store.bounds(bin.load);
        let (room, surplus) = (most - bin.packed, bin.possible - least);
        for item in self.items.iter().take_while(|item| item.weight > room.min(surplus)) {
            store.pace(1)?;
            if store.is_fixed(item.bin) || !store.contains(item.bin, bin.name) {
                continue;
            }
            store.pace(self.items.len())?;
            if item.weight > room {
                store.enforce_because(item.bin.is_not(bin.name), |why| {
                    let packed = self.blame(Placement::In(bin.name), most - item.weight + 1, why);
                    why.add(bin.load.is_at_most(packed + item.weight - 1));
                })?;
            } else {
                store.enforce_because(item.bin.is(bin.name), |why| {
                    let others = self.total - item.weight;
                    let excluded = self.blame(Placement::OutOf(bin.name), others - least + 1, why);
                    why.add(bin.load.is_at_least(others - excluded + 1));
                })?;
            }
        }
        Ok(())
    }
}

impl Filter for BinPacking {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.items.iter().for_each(|item| to(item.bin, Event::Domain));
        self.bins.iter().for_each(|bin| to(bin.load, Event::Bounds));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        self.weigh(store)?;
        for bin in &self.bins {
            store.set_min(bin.load, bin.packed)?;
            store.set_max(bin.load, bin.possible)?;
        }
        self.bins.iter().try_for_each(|bin| self.prune_items(bin, store))?;
        Ok(Status::Unsettled)
    }

    /// Only the bounds of loads are asked for. Several bins may share a load, and any of them may be the cause.
    fn explain(&self, literal: Option<Literal>, why: &mut Explanation<'_>) {
        let bound = literal.expect("every failure of this filter is a failed change");
        for bin in self.bins.iter().filter(|bin| bin.load == bound.var) {
            let (placement, needed) = match bound.relation {
                Relation::AtLeast => (Placement::In(bin.name), bound.value),
                _ => (Placement::OutOf(bin.name), self.total - bound.value + 1),
            };
            if self.blame(placement, needed, why) >= needed {
                return;
            }
        }
    }

    fn cost(&self) -> usize {
        32 + self.items.len().saturating_mul(self.bins.len()) / 16
    }
}
