//! Finds lines in sets of cells, in the four directions at once.

use crate::engine::bitboard::bits::Bits;
use crate::model::rules::Rules;
use std::marker::PhantomData;

const MAX_CONNECT: usize = Rules::MAX_SIDE as usize;

/// A set of cells for each direction: up, and the three to the right.
pub(crate) trait Directions: Copy + Send + Sync {
    type Bits: Bits;
    type Sets: Copy;

    fn splat(self, set: Self::Bits) -> Self::Sets;
    /// Moves each set one step along its direction.
    fn forward(self, sets: Self::Sets) -> Self::Sets;
    fn back(self, sets: Self::Sets) -> Self::Sets;
    fn and(a: Self::Sets, b: Self::Sets) -> Self::Sets;
    fn or(a: Self::Sets, b: Self::Sets) -> Self::Sets;
    fn union(self, sets: Self::Sets) -> Self::Bits;

    /// Runs `work` with the processor's features enabled.
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T;
}

/// The shift that moves a cell one step: up, down to the right, right, and up to the right.
pub(crate) fn steps(rules: Rules) -> [u32; 4] {
    [1, rules.height(), rules.height() + 1, rules.height() + 2]
}

/// Processor features, such as counting bits in one instruction, that code may be compiled for.
pub(crate) trait Features: Copy + Send + Sync {
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T;
}

/// Those of the build's target.
#[derive(Clone, Copy)]
pub(crate) struct Baseline;

impl Features for Baseline {
    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// For any word on any processor.
#[derive(Clone, Copy)]
pub(crate) struct Plain<B, S> {
    steps: [u32; 4],
    features: S,
    word: PhantomData<B>,
}

impl<B, S> Plain<B, S> {
    pub fn new(rules: Rules, features: S) -> Self {
        Self { steps: steps(rules), features, word: PhantomData }
    }
}

impl<B: Bits, S: Features> Directions for Plain<B, S> {
    type Bits = B;
    type Sets = [B; 4];

    #[inline(always)]
    fn splat(self, set: B) -> [B; 4] {
        [set; 4]
    }

    // The masks tell the compiler that a step is short, which saves much on 128 bits.
    #[inline(always)]
    fn forward(self, [a, b, c, d]: [B; 4]) -> [B; 4] {
        [a << 1, b << (self.steps[1] & 31), c << (self.steps[2] & 31), d << (self.steps[3] & 31)]
    }

    #[inline(always)]
    fn back(self, [a, b, c, d]: [B; 4]) -> [B; 4] {
        [a >> 1, b >> (self.steps[1] & 31), c >> (self.steps[2] & 31), d >> (self.steps[3] & 31)]
    }

    #[inline(always)]
    fn and(a: [B; 4], b: [B; 4]) -> [B; 4] {
        [a[0] & b[0], a[1] & b[1], a[2] & b[2], a[3] & b[3]]
    }

    #[inline(always)]
    fn or(a: [B; 4], b: [B; 4]) -> [B; 4] {
        [a[0] | b[0], a[1] | b[1], a[2] | b[2], a[3] | b[3]]
    }

    #[inline(always)]
    fn union(self, [a, b, c, d]: [B; 4]) -> B {
        a | b | c | d
    }

    #[inline(always)]
    fn enabled<T>(self, work: impl FnOnce() -> T) -> T {
        self.features.enabled(work)
    }
}

/// Lines of `K` cells or, where `K` is 0, of `connect`. A constant length lets the compiler unroll the loops.
///
/// Runs grow one step at a time, so that no shift is as wide as the word.
#[derive(Clone, Copy)]
pub(crate) struct Lines<D, const K: usize> {
    pub directions: D,
    connect: usize,
}

impl<B: Bits> Lines<Plain<B, Baseline>, 0> {
    pub fn portable(rules: Rules) -> Self {
        Self::new(rules, Plain::new(rules, Baseline))
    }
}

impl<D: Directions, const K: usize> Lines<D, K> {
    pub fn new(rules: Rules, directions: D) -> Self {
        Self { directions, connect: rules.connect() as usize }
    }

    #[inline(always)]
    fn length(self) -> usize {
        if K == 0 { self.connect } else { K }
    }

    /// The bits that would complete a line of `discs`, including some that are off the board or taken.
    #[inline(always)]
    pub fn completions(self, discs: D::Bits) -> D::Bits {
        let d = self.directions;
        let (discs, all) = (d.splat(discs), d.splat(!D::Bits::ZERO));
        // `before[i]` has a run of `i` discs just behind it, and `after` the rest of the line ahead.
        let mut before = [all; MAX_CONNECT];
        for i in 1..self.length() {
            before[i] = d.forward(D::and(before[i - 1], discs));
        }
        let (mut found, mut after) = (before[self.length() - 1], all);
        for i in (0..self.length() - 1).rev() {
            after = d.back(D::and(after, discs));
            found = D::or(found, D::and(before[i], after));
        }
        d.union(found)
    }

    /// In each direction, the first cells of the lines that lie within `set`.
    #[inline(always)]
    fn starts(self, set: D::Bits) -> D::Sets {
        let set = self.directions.splat(set);
        let mut starts = set;
        for _ in 1..self.length() {
            starts = D::and(set, self.directions.back(starts));
        }
        starts
    }

    /// Whether a line lies within `set`.
    #[inline(always)]
    pub fn fit(self, set: D::Bits) -> bool {
        self.directions.union(self.starts(set)).any()
    }

    /// The cells of all the lines that lie within `set`.
    #[inline(always)]
    pub fn within(self, set: D::Bits) -> D::Bits {
        let starts = self.starts(set);
        let mut cover = starts;
        for _ in 1..self.length() {
            cover = D::or(starts, self.directions.forward(cover));
        }
        self.directions.union(cover)
    }
}
