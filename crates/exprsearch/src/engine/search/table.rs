//! A set of values in order of insertion, built for look-ups that nearly all miss.
//!
//! A blocked Bloom filter, with two bits in one word, answers those without a branch.
//! A short table needs no index, and its
//! filter no allocation.

use crate::engine::search::value::Value;

/// Up to this many values are found by a scan.
const SHORT: usize = 8;
const EMPTY: u32 = u32::MAX;

#[derive(Debug)]
pub(super) struct Table<V> {
    values: Vec<V>,
    /// Places in `values`, by linear probing. Empty, or a power of two that is at most half full.
    slots: Vec<u32>,
    /// A word for every four slots, once the table is sealed; empty while `slots` is.
    filter: Vec<u64>,
    /// The filter of a table without slots.
    short_filter: u64,
    /// What long values hold outside `values`.
    heap_bytes: usize,
}

/// The high half of a hash picks a slot or a word; lower bits pick the bits in the word.
#[inline(always)]
fn place(hash: u64, length: usize) -> usize {
    (hash >> 32) as usize & (length - 1)
}

#[inline(always)]
fn filter_bits(hash: u64) -> u64 {
    1 << (hash >> 26 & 63) | 1 << (hash >> 20 & 63)
}

impl<V: Value> Table<V> {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        let slots = if capacity > SHORT { vec![EMPTY; (3 * capacity).next_power_of_two()] } else { Vec::new() };
        let values = Vec::with_capacity(SHORT.max(slots.len() / 2));
        Self { values, slots, filter: Vec::new(), short_filter: 0, heap_bytes: 0 }
    }

    pub(super) fn values(&self) -> &[V] {
        &self.values
    }

    /// What it holds once sealed.
    pub(super) fn bytes(&self) -> usize {
        // Four bytes for a slot, and two for its share of the filter.
        self.values.capacity() * size_of::<V>() + 6 * self.slots.len() + self.heap_bytes
    }

    /// Whether the next insertion doubles it.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.values.len() >= SHORT.max(self.slots.len() / 2)
    }

    #[inline(always)]
    pub(super) fn insert(&mut self, value: V) {
        if self.is_full() {
            self.grow();
        }
        if let Err(slot) = self.search(&value, value.digest()) {
            if let Some(slot) = self.slots.get_mut(slot) {
                *slot = self.values.len() as u32;
            }
            self.heap_bytes += value.heap_bytes();
            self.values.push(value);
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![EMPTY; (2 * self.slots.len()).max(16 * SHORT)];
        self.values.reserve_exact(self.slots.len() / 2 - self.values.len());
        for (index, value) in (0..).zip(&self.values) {
            let mut slot = place(value.digest(), self.slots.len());
            while self.slots[slot] != EMPTY {
                slot = (slot + 1) & (self.slots.len() - 1);
            }
            self.slots[slot] = index;
        }
    }

    /// Fails with the slot where the value belongs.
    #[inline(always)]
    fn search(&self, value: &V, hash: u64) -> Result<(), usize> {
        if self.slots.is_empty() {
            return if self.values.contains(value) { Ok(()) } else { Err(0) };
        }
        let mut slot = place(hash, self.slots.len());
        // `EMPTY` is past the end of `values`, so one test finds both the value and the end of the probe.
        while let Some(held) = self.values.get(self.slots[slot] as usize) {
            if held == value {
                return Ok(());
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
        Err(slot)
    }

    /// Builds the filter. Look-ups come after this, and insertions before.
    pub(super) fn seal(&mut self) {
        self.filter = vec![0; self.slots.len() / 4];
        let words =
            if self.filter.is_empty() { std::slice::from_mut(&mut self.short_filter) } else { &mut self.filter };
        for hash in self.values.iter().map(V::digest) {
            words[place(hash, words.len())] |= filter_bits(hash);
        }
    }

    /// A test that passes every value in the table, and few others.
    #[inline(always)]
    pub(super) fn bloom_filter(&self) -> impl Fn(&V) -> bool {
        let words = if self.filter.is_empty() { std::slice::from_ref(&self.short_filter) } else { &self.filter };
        move |value| {
            let hash = value.digest();
            filter_bits(hash) & !words[place(hash, words.len())] == 0
        }
    }

    #[inline(always)]
    pub(super) fn contains(&self, value: &V) -> bool {
        self.bloom_filter()(value) && self.search(value, value.digest()).is_ok()
    }
}
