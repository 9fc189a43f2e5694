//! The slots at which a search has something to mend, so that it can aim its moves at them.

use crate::tiles::engine::plan::Plan;
use crate::tiles::model::grid::Slot;
use fixedbitset::FixedBitSet;
use search_support::random::Rng;

/// Holds every free slot that needs mending, and some that did. Those leave when they are drawn, which keeps adding
/// and drawing at constant time on average.
#[derive(Clone)]
pub(super) struct Worklist {
    slots: Vec<Slot>,
    listed: FixedBitSet,
}

impl Worklist {
    pub fn new(plan: &Plan) -> Self {
        let listed = FixedBitSet::with_capacity(plan.size().slot_count());
        Self { slots: Vec::with_capacity(plan.cells as usize), listed }
    }

    #[inline]
    pub fn insert(&mut self, slot: Slot) {
        if !self.listed.put(slot.index()) {
            self.slots.push(slot);
        }
    }

    /// A random slot that still needs mending. It stays in the list.
    #[inline]
    pub fn draw(&mut self, rng: &mut Rng, needs_mending: impl Fn(Slot) -> bool) -> Option<Slot> {
        loop {
            let index = rng.index(self.slots.len());
            let slot = *self.slots.get(index)?;
            if needs_mending(slot) {
                return Some(slot);
            }
            self.slots.swap_remove(index);
            self.listed.remove(slot.index());
        }
    }
}
