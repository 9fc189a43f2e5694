//! The set of states that a search has met, each with the move that first or best reached it.

use crate::engine::check::limits::{Meter, Search};
use crate::model::logic::Value;
use crate::model::turn::Turn;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;
use search_support::StopReason;
use std::hash::BuildHasher;

/// A state's number in a [`Store`]. They count up from [`ROOT`], in the order of insertion.
pub(super) type StateId = u32;

pub(super) const ROOT: StateId = 0;

/// What a search keeps for a state beside its cells: its slot, its link, and its entry in a queue. They come to some
/// 35 bytes, in tables that may be half empty, and one table at a time is copied as it doubles.
const OVERHEAD_BYTES: usize = 80;
/// The cells of a page, unless one state has more.
const PAGE_CELLS: usize = 4096;

/// How a state was reached.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub from: StateId,
    pub turn: Turn,
}

/// A store's part of the memory for states.
#[derive(Clone, Copy)]
pub(super) enum Share {
    Whole,
    /// Another store is in use at the same time.
    Half,
}

struct Slot {
    node: StateId,
    /// Kept so that the table can grow without reading every state again.
    hash: u32,
}

/// The table takes a position from the low bits of a hash and a tag from the high ones.
fn widen(hash: u32) -> u64 {
    (u64::from(hash) << 32) | u64::from(hash)
}

pub(super) struct Store {
    width: usize,
    /// The states' cells, end to end. Pages are never moved, so growing needs no second copy of them.
    pages: Vec<Vec<Value>>,
    /// A page holds two to this power of states.
    page_bits: u32,
    slots: HashTable<Slot>,
    links: Vec<Option<Link>>,
    memory_limit: usize,
    /// The bytes of the search's own tables that do not grow in step with the states.
    set_aside: usize,
}

impl Store {
    pub fn new(width: usize, share: Share, meter: &Meter) -> Self {
        let eighths = match share {
            Share::Whole => 6,
            Share::Half => 3,
        };
        Self {
            width,
            pages: Vec::new(),
            page_bits: (PAGE_CELLS / width).max(1).ilog2(),
            slots: HashTable::with_capacity(32),
            links: Vec::new(),
            memory_limit: meter.memory_limit() / 8 * eighths,
            set_aside: 0,
        }
    }

    pub fn get(&self, node: StateId) -> &[Value] {
        let (page, row) = (node >> self.page_bits, node & ((1 << self.page_bits) - 1));
        &self.pages[page as usize][row as usize * self.width..][..self.width]
    }

    /// Counts the search's own tables, which now take `bytes`, against this store's share. While a table doubles, it
    /// takes three times as much.
    pub fn set_aside(&mut self, bytes: usize) {
        self.set_aside = bytes.saturating_mul(3);
    }

    /// The state's node, and whether it is new. A state that is not new keeps its link.
    pub fn insert(&mut self, state: &[Value], link: Option<Link>) -> Search<(StateId, bool)> {
        let hash = FxBuildHasher.hash_one(state) as u32;
        if let Some(slot) = self.slots.find(widen(hash), |slot| slot.hash == hash && self.get(slot.node) == state) {
            return Ok((slot.node, false));
        }
        let count = self.links.len();
        let bytes = (count + 1).saturating_mul(size_of_val(state) + OVERHEAD_BYTES);
        if bytes.saturating_add(self.set_aside) > self.memory_limit {
            return Err(StopReason::MemoryLimit);
        }
        let node = StateId::try_from(count).map_err(|_| StopReason::MemoryLimit)?;
        let page = count >> self.page_bits;
        if page == self.pages.len() {
            self.pages.push(Vec::with_capacity(self.width << self.page_bits));
        }
        self.pages[page].extend_from_slice(state);
        self.links.push(link);
        self.slots.insert_unique(widen(hash), Slot { node, hash }, |slot| widen(slot.hash));
        Ok((node, true))
    }

    /// Records a better way to a state.
    pub fn relink(&mut self, node: StateId, link: Link) {
        self.links[node as usize] = Some(link);
    }

    /// The turns from the root to a node.
    pub fn path(&self, node: StateId) -> Vec<Turn> {
        self.links[node as usize].map_or(Vec::new(), |link| self.path_through(link))
    }

    /// The turns from the root up to and including that of a link.
    pub fn path_through(&self, last: Link) -> Vec<Turn> {
        let links = std::iter::successors(Some(last), |link| self.links[link.from as usize]);
        let mut turns: Vec<_> = links.map(|link| link.turn).collect();
        turns.reverse();
        turns
    }
}
