//! Random blocks, for simulation.

use crate::engine::simd::block::{Block, WORDS};
use search_support::random::Rng;
use std::array::from_fn;

/// Random blocks, from one xorshift128+ generator per word. It needs no multiplication, so it vectorises.
#[derive(Clone, Debug)]
pub(crate) struct Noise([Block; 2]);

impl Noise {
    pub(crate) fn new(mut seeds: Rng) -> Self {
        Self([Block(from_fn(|_| seeds.bits() | 1)), Block(from_fn(|_| seeds.bits()))])
    }

    #[inline(always)]
    pub(crate) fn uniform(&mut self) -> Block {
        let [old, new] = self.0;
        let next = old.zip(new, |old, new| {
            let mixed = old ^ old << 23;
            mixed ^ new ^ mixed >> 18 ^ new >> 5
        });
        self.0 = [new, next];
        next.zip(new, u64::wrapping_add)
    }

    /// Some words are uniform, and others nearly all ones or all zeros, which reaches the long carry chains and wide
    /// gates that uniform vectors miss. Which are which changes with `style`.
    pub(crate) fn skewed(&mut self, style: u64) -> Block {
        let draws: [Block; 5] = from_fn(|_| self.uniform());
        Block(from_fn(|word| {
            let kind = (word + style as usize % WORDS) % WORDS;
            // The AND of `count` draws is 1 once in 2 to the `count`. Every other word is then inverted.
            let count = [1, 1, 1, 2, 2, 3, 4, 5][kind / 2 % 8];
            draws[..count].iter().fold(u64::MAX, |all, draw| all & draw.0[word]) ^ (kind as u64 & 1).wrapping_neg()
        }))
    }
}
