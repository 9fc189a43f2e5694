//! The transposition table: proved bounds on scores, under whole keys, so that a hit is never wrong.
//!
//! It starts small and is grown between searches. Short searches therefore stay in cache, and clearing costs almost
//! nothing. Threads share it without locks: a bucket's version is odd during a write, and a reader that sees it
//! change treats the lookup as a miss.

use crate::engine::bitboard::bits::Bits;
use search_support::StopReason;
use search_support::meter::Meter;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, fence};

const FIRST_BUCKETS: usize = 128;
const GROWTH: usize = 4;
/// Entries in a bucket.
const WAYS: usize = 3;
/// Buckets that are made or moved between two looks at the budget.
const GROWTH_STEP: usize = 1 << 16;

/// All that the value of a position depends on. The first word is never 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Key<B>(pub B, pub B);

impl<B: Bits> Key<B> {
    #[inline(always)]
    pub fn hash(self) -> u64 {
        (self.0.scrambled() ^ self.1.scrambled().rotate_left(32)).scrambled()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub lower: i8,
    pub upper: i8,
    /// The logarithm of the nodes searched to prove it.
    pub effort: u8,
}

impl Entry {
    const UNKNOWN: Self = Self { lower: -i8::MAX, upper: i8::MAX, effort: 0 };

    #[inline(always)]
    fn unpack(bits: u32) -> Self {
        let [lower, upper, effort, _] = bits.to_le_bytes();
        Self { lower: lower as i8, upper: upper as i8, effort }
    }

    #[inline(always)]
    fn pack(self) -> u32 {
        u32::from_le_bytes([self.lower as u8, self.upper as u8, self.effort, 0])
    }
}

/// One cache line, with 64-bit words.
#[repr(align(64))]
struct Bucket<B: Bits> {
    keys: [[B::Shared; 2]; WAYS],
    entries: [AtomicU32; WAYS],
    version: AtomicU32,
}

impl<B: Bits> Default for Bucket<B> {
    fn default() -> Self {
        Self { keys: Default::default(), entries: Default::default(), version: AtomicU32::new(0) }
    }
}

impl<B: Bits> Bucket<B> {
    #[inline(always)]
    fn key(&self, way: usize) -> Key<B> {
        Key(B::load(&self.keys[way][0]), B::load(&self.keys[way][1]))
    }

    #[inline(always)]
    fn entry(&self, way: usize) -> Entry {
        Entry::unpack(self.entries[way].load(Relaxed))
    }

    /// Compares without branching, so that the lookups of several keys wait for memory together.
    #[inline(always)]
    fn holds(&self, way: usize, key: Key<B>) -> bool {
        let held = self.key(way);
        !((held.0 ^ key.0) | (held.1 ^ key.1)).any()
    }

    /// Merges with what is known of `key`, or else replaces the entry that was cheapest to prove.
    #[inline(always)]
    fn put(&self, key: Key<B>, mut entry: Entry) {
        // A way's number is packed below its worth, so that the least is found without a branch.
        let mut cheapest = u32::MAX;
        for way in 0..WAYS {
            let worth = if self.holds(way, key) { 0 } else { 1 + u32::from(self.entry(way).effort) };
            cheapest = cheapest.min(worth << 2 | way as u32);
        }
        let way = (cheapest as usize & 3).min(WAYS - 1);
        let is_same_key = cheapest >> 2 == 0;
        if is_same_key {
            let old = self.entry(way);
            let (lower, upper) = (entry.lower.max(old.lower), entry.upper.min(old.upper));
            entry = Entry { lower, upper, effort: entry.effort.max(old.effort) };
        }
        key.0.store(&self.keys[way][0]);
        key.1.store(&self.keys[way][1]);
        self.entries[way].store(entry.pack(), Relaxed);
    }
}

pub(crate) struct Table<B: Bits> {
    /// Never empty.
    buckets: Vec<Bucket<B>>,
    most_buckets: usize,
}

impl<B: Bits> Table<B> {
    pub fn new() -> Self {
        Self { buckets: vec![Bucket::default()], most_buckets: 1 }
    }

    /// Keeps the memory, for the table to grow into again.
    pub fn clear(&mut self) {
        self.buckets.clear();
        self.buckets.push(Bucket::default());
    }

    /// Keeps the table within `bytes` from now on, or to one bucket if that is more.
    pub fn limit(&mut self, bytes: usize) {
        self.most_buckets = (bytes / size_of::<Bucket<B>>()).max(1);
        if self.buckets.capacity() > self.most_buckets {
            self.buckets = vec![Bucket::default()];
        }
    }

    /// How many more records make it worth growing; unlimited if it cannot.
    pub fn room(&self) -> u64 {
        match self.buckets.len() {
            length if length == self.most_buckets => u64::MAX,
            1 => 0,
            length => length as u64,
        }
    }

    /// Scales the hash to the number of buckets, which need not be a power of two.
    #[inline(always)]
    fn bucket(&self, hash: u64) -> &Bucket<B> {
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }

    /// Starts to bring a key's bucket into the cache.
    #[inline(always)]
    pub fn touch(&self, hash: u64) {
        std::hint::black_box(self.bucket(hash).version.load(Relaxed));
    }

    #[inline(always)]
    pub fn get(&self, key: Key<B>, hash: u64) -> Entry {
        let bucket = self.bucket(hash);
        let version = bucket.version.load(Acquire);
        let mut found = Entry::UNKNOWN.pack();
        for way in 0..WAYS {
            found = std::hint::select_unpredictable(bucket.holds(way, key), bucket.entries[way].load(Relaxed), found);
        }
        fence(Acquire);
        if bucket.version.load(Relaxed) == version & !1 { Entry::unpack(found) } else { Entry::UNKNOWN }
    }

    /// `shared` says whether another thread may be using the table. A record that meets another's is dropped.
    #[inline(always)]
    pub fn record(&self, key: Key<B>, hash: u64, entry: Entry, shared: bool) {
        let bucket = self.bucket(hash);
        if !shared {
            return bucket.put(key, entry);
        }
        let version = bucket.version.load(Relaxed) & !1;
        if bucket.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_ok() {
            fence(Release);
            bucket.put(key, entry);
            bucket.version.store(version.wrapping_add(2), Release);
        }
    }

    /// Grows in place. An entry's index never falls as the table grows, so entries move from the last to the first.
    ///
    /// A stop leaves some entries in the wrong buckets. They have whole keys, so they are only lost, never wrong.
    pub fn grow(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        let old = self.buckets.len();
        let new = (old * GROWTH).max(FIRST_BUCKETS).min(self.most_buckets);
        if self.buckets.try_reserve_exact(new - old).is_err() {
            self.most_buckets = old;
            return Ok(());
        }
        for length in (old..new).step_by(GROWTH_STEP).skip(1) {
            self.buckets.resize_with(length, Bucket::default);
            meter.poll()?;
        }
        self.buckets.resize_with(new, Bucket::default);
        for from in (0..old).rev() {
            if (from + 1).is_multiple_of(GROWTH_STEP) {
                meter.poll()?;
            }
            let bucket = std::mem::take(&mut self.buckets[from]);
            for way in (0..WAYS).filter(|&way| bucket.key(way).0.any()) {
                self.bucket(bucket.key(way).hash()).put(bucket.key(way), bucket.entry(way));
            }
        }
        Ok(())
    }
}
