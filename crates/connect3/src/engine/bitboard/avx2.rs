//! The directions as the lanes of one vector, which AVX2 can shift each by its own amount.

use crate::engine::bitboard::lines::{Directions, Features, steps};
use crate::model::rules::Rules;
use fearless_simd::{Avx2, prelude::*, u64x4};

impl Features for Avx2 {
    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        self.vectorize(work)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Vector(u64x4<Avx2>);

impl Vector {
    pub fn new(rules: Rules, simd: Avx2) -> Self {
        Self(steps(rules).map(u64::from).simd_into(simd))
    }
}

impl Directions for Vector {
    type Bits = u64;
    type Sets = u64x4<Avx2>;

    #[inline(always)]
    fn splat(self, set: u64) -> Self::Sets {
        u64x4::splat(self.0.simd, set)
    }

    #[inline(always)]
    fn forward(self, sets: Self::Sets) -> Self::Sets {
        sets << self.0
    }

    #[inline(always)]
    fn back(self, sets: Self::Sets) -> Self::Sets {
        sets >> self.0
    }

    #[inline(always)]
    fn and(a: Self::Sets, b: Self::Sets) -> Self::Sets {
        a & b
    }

    #[inline(always)]
    fn or(a: Self::Sets, b: Self::Sets) -> Self::Sets {
        a | b
    }

    #[inline(always)]
    fn union(self, sets: Self::Sets) -> u64 {
        let (low, high) = sets.split();
        let pair = low | high;
        pair[0] | pair[1]
    }

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        self.0.simd.vectorize(work)
    }
}
