//! The machine words that hold bitboards.

use std::hash::Hash;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(crate) trait Bits:
    'static
    + Copy
    + Default
    + Send
    + Sync
    + Ord
    + Hash
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    const ZERO: Self;
    const ONE: Self;

    /// Storage that threads can share. A read may be torn, which the table detects.
    type Shared: Default + Send + Sync;

    fn load(shared: &Self::Shared) -> Self;

    fn store(self, shared: &Self::Shared);

    fn count(self) -> u32;

    fn has_several(self) -> bool;

    /// A hash whose high bits depend on every bit.
    fn scrambled(self) -> u64;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::ZERO
    }
}

/// 2^64 divided by the golden ratio.
const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

impl Bits for u64 {
    const ZERO: Self = 0;
    const ONE: Self = 1;

    type Shared = AtomicU64;

    #[inline(always)]
    fn load(shared: &AtomicU64) -> Self {
        shared.load(Relaxed)
    }

    #[inline(always)]
    fn store(self, shared: &AtomicU64) {
        shared.store(self, Relaxed);
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn has_several(self) -> bool {
        self & self.wrapping_sub(1) != 0
    }

    #[inline(always)]
    fn scrambled(self) -> u64 {
        (self ^ self >> 29).wrapping_mul(GOLDEN)
    }
}

impl Bits for u128 {
    const ZERO: Self = 0;
    const ONE: Self = 1;

    type Shared = [AtomicU64; 2];

    #[inline(always)]
    fn load([low, high]: &Self::Shared) -> Self {
        Self::from(low.load(Relaxed)) | Self::from(high.load(Relaxed)) << 64
    }

    #[inline(always)]
    fn store(self, [low, high]: &Self::Shared) {
        low.store(self as u64, Relaxed);
        high.store((self >> 64) as u64, Relaxed);
    }

    #[inline(always)]
    fn count(self) -> u32 {
        self.count_ones()
    }

    #[inline(always)]
    fn has_several(self) -> bool {
        self & self.wrapping_sub(1) != 0
    }

    #[inline(always)]
    fn scrambled(self) -> u64 {
        (((self >> 64) as u64).scrambled() ^ self as u64).scrambled()
    }
}
