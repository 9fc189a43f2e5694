//! A hash map in many shards, so that no one rehashing delays a stop or doubles the memory held.

use crate::engine::bitboard::bits::Bits;
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

const SHARD_BITS: u32 = 8;

#[derive(Clone)]
pub(crate) struct Shards<B, V>(Vec<FxHashMap<B, V>>);

impl<B: Bits, V> Shards<B, V> {
    /// The most memory for each entry. A map has a control byte per slot, and is at least 7/16 full.
    pub const BYTES: usize = (size_of::<(B, V)>() + 1) * 16 / 7 + 1;

    pub fn new() -> Self {
        Self((0..1 << SHARD_BITS).map(|_| FxHashMap::default()).collect())
    }

    fn index(key: B) -> usize {
        (key.scrambled() >> (64 - SHARD_BITS)) as usize
    }

    pub fn get(&self, key: B) -> Option<&V> {
        self.0[Self::index(key)].get(&key)
    }

    pub fn entry(&mut self, key: B) -> Entry<'_, B, V> {
        self.0[Self::index(key)].entry(key)
    }
}
