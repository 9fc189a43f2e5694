//! The effect of a procedural block, by symbolic execution.
//!
//! For each bit that has been assigned there is a [`Load`]: the condition under which it was, and its value then. Each
//! branch of an `if` or a `case` is run from the same state and then undone, and their changes are merged by
//! multiplexers. A bit that every branch assigns has a condition that folds to 1.

use crate::formats::flip_flop::Load;
use crate::formats::gates::{Gates, constant_bit};
use crate::model::draft::Draft;
use crate::model::graph::NetId;
use rustc_hash::FxHashMap;
use std::collections::{BTreeMap, BTreeSet};

/// When a value reaches its variable, earliest first. The latest stands, wherever it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Timing {
    /// `reg q = 1;`
    Declaration,
    /// `q = 1;`
    Blocking,
    /// `q <= 1;`
    NonBlocking,
}

/// A bit, as one kind of assignment sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Slot {
    pub net: NetId,
    pub timing: Timing,
}

pub(super) type Changes = BTreeMap<Slot, Load>;

/// One way through an `if` or a `case`.
pub(super) struct Branch {
    pub condition: NetId,
    pub changes: Changes,
}

/// An asynchronous control, and the constant net for its active level.
#[derive(Clone, Copy)]
pub(super) struct Assumption {
    pub control: NetId,
    pub level: NetId,
}

/// A state to go back to.
#[derive(Clone, Copy)]
pub(super) struct Mark(usize);

#[derive(Default)]
pub(super) struct Writes {
    /// Whether a block is being read.
    pub is_running: bool,
    pub assumption: Option<Assumption>,
    /// The nets whose values from outside the block were read.
    pub reads: Vec<NetId>,
    loads: FxHashMap<Slot, Load>,
    /// What each change replaced, oldest first.
    undo: Vec<(Slot, Option<Load>)>,
}

impl Writes {
    /// The value that a variable's bit has at this point of the block.
    pub(super) fn read(&mut self, draft: &mut Draft, net: NetId) -> NetId {
        if let Some(assumption) = self.assumption.filter(|assumption| assumption.control == net) {
            return assumption.level;
        }
        let load = self.loads.get(&Slot { net, timing: Timing::Blocking }).copied();
        if load.is_none_or(|load| constant_bit(draft, load.when) != Some(true)) {
            self.reads.push(net);
        }
        load.map_or(net, |load| Gates(draft).mux(load.when, load.value, net))
    }

    pub(super) fn assign(&mut self, draft: &mut Draft, slot: Slot, load: Load) {
        let load = after(draft, self.loads.get(&slot).copied(), load);
        self.set(slot, load);
    }

    fn set(&mut self, slot: Slot, load: Option<Load>) {
        if let Some(load) = load {
            self.undo.push((slot, self.loads.insert(slot, load)));
        }
    }

    pub(super) fn mark(&self) -> Mark {
        Mark(self.undo.len())
    }

    /// Undoes all that was assigned since the mark, and returns it.
    pub(super) fn rewind(&mut self, Mark(length): Mark) -> Changes {
        let mut changes = Changes::new();
        for (slot, earlier) in self.undo.drain(length..).rev() {
            let undone = match earlier {
                Some(earlier) => self.loads.insert(slot, earlier),
                None => self.loads.remove(&slot),
            };
            if let Some(undone) = undone {
                changes.entry(slot).or_insert(undone);
            }
        }
        changes
    }

    /// Gives a slot what the first branch whose condition holds did to it, or else what `otherwise` did.
    pub(super) fn merge(&mut self, draft: &mut Draft, slot: Slot, branches: &[Branch], otherwise: &Changes) {
        let before = self.loads.get(&slot).copied();
        let outcome = |changes: &Changes| changes.get(&slot).copied().or(before);
        let merged = branches
            .iter()
            .rev()
            .fold(outcome(otherwise), |rest, branch| choose(draft, branch.condition, outcome(&branch.changes), rest));
        self.set(slot, merged);
    }
}

/// The slots that any branch changes.
pub(super) fn changed_slots(branches: &[Branch], otherwise: &Changes) -> BTreeSet<Slot> {
    branches.iter().flat_map(|branch| branch.changes.keys()).chain(otherwise.keys()).copied().collect()
}

/// What a whole block does to each bit. Non-blocking assignments come last, as they do in the order of slots.
pub(super) fn final_loads(draft: &mut Draft, changes: Changes) -> BTreeMap<NetId, Load> {
    let mut loads = BTreeMap::new();
    for (Slot { net, .. }, load) in changes {
        let earlier = loads.get(&net).copied();
        loads.extend(after(draft, earlier, load).map(|load| (net, load)));
    }
    loads
}

/// One load that does what `earlier` and then `later` do.
fn after(draft: &mut Draft, earlier: Option<Load>, later: Load) -> Option<Load> {
    let certain = Load { when: draft.constant(true), value: later.value };
    choose(draft, later.when, Some(certain), earlier)
}

/// `condition ? high : low`, where `None` assigns nothing.
fn choose(draft: &mut Draft, condition: NetId, high: Option<Load>, low: Option<Load>) -> Option<Load> {
    if let Some(holds) = constant_bit(draft, condition) {
        return if holds { high } else { low };
    }
    let mut gates = Gates(draft);
    let value = match (high, low) {
        (Some(high), Some(low)) => gates.mux(condition, high.value, low.value),
        _ => high.or(low)?.value,
    };
    let never = gates.constant(false);
    let [high, low] = [high, low].map(|load| load.map_or(never, |load| load.when));
    Some(Load { when: gates.mux(condition, high, low), value })
}
