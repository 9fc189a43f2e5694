//! One wire's values in many vectors at once.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

pub(crate) const WORDS: usize = 16;

/// How many vectors a block holds.
pub(crate) const LANES: usize = 64 * WORDS;

/// Bit `i` of word `w` belongs to lane `64 * w + i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Block(pub [u64; WORDS]);

impl Block {
    pub(crate) const ZERO: Self = Self([0; WORDS]);

    /// How many inputs take all their combinations within one block.
    pub(crate) const VARIABLES: usize = LANES.ilog2() as usize;

    #[inline(always)]
    pub(crate) fn splat(word: u64) -> Self {
        Self([word; WORDS])
    }

    #[inline(always)]
    pub(crate) fn filled(value: bool) -> Self {
        Self::splat(u64::from(value).wrapping_neg())
    }

    /// Bit `bit` of each vector's number, where the `round`th block holds the vectors from `round * LANES`.
    pub(crate) fn counting(bit: usize, round: u64) -> Self {
        match bit {
            // Within a word: 0xaaaa…, 0xcccc…, 0xf0f0… and so on.
            0..6 => Self::splat(!(u64::MAX / ((1 << (1 << bit)) + 1))),
            _ if bit < Self::VARIABLES => Self(from_fn(|word| (word as u64 >> (bit - 6) & 1).wrapping_neg())),
            _ => Self::filled(round.unbounded_shr((bit - Self::VARIABLES) as u32) & 1 == 1),
        }
    }

    /// Ones in the first `count` lanes.
    pub(crate) fn first_lanes(count: usize) -> Self {
        Self(from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)))
    }

    pub(crate) fn lane(&self, lane: usize) -> bool {
        self.0[lane / 64] >> (lane % 64) & 1 == 1
    }

    pub(crate) fn set_lane(&mut self, lane: usize) {
        self.0[lane / 64] |= 1 << (lane % 64);
    }

    pub(crate) fn first_one(&self) -> Option<usize> {
        let word = self.0.iter().position(|&word| word != 0)?;
        Some(64 * word + self.0[word].trailing_zeros() as usize)
    }

    /// A plain loop over a copy, which the compiler turns into vector instructions.
    #[inline(always)]
    pub(crate) fn zip(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        for word in 0..WORDS {
            self.0[word] = combine(self.0[word], other.0[word]);
        }
        self
    }
}

macro_rules! lanewise {
    ($($name:ident $method:ident),*) => {$(
        impl $name for Block {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.zip(other, u64::$method)
            }
        }
    )*};
}

lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);
