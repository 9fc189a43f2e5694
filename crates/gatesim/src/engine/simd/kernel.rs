//! The inner loop. It is plain Rust, compiled once for each instruction set and chosen at run time.

use crate::engine::simd::block::Block;
use fearless_simd::{Level, dispatch};
use std::ops::{BitAnd, BitOr, BitXor};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    And,
    Xor,
    And3,
    Xor3,
    AndOr,
    AndXor,
    XorAnd,
    Mux,
    Majority,
}

impl Kind {
    /// Cheapest first.
    pub(crate) const ALL: [Self; 9] = {
        use Kind::*;
        [And, Xor, And3, Xor3, AndOr, AndXor, XorAnd, Mux, Majority]
    };

    pub(crate) fn arity(self) -> usize {
        if matches!(self, Self::And | Self::Xor) { 2 } else { 3 }
    }

    /// Whether inverting an operand just inverts the result.
    pub(crate) fn is_linear(self) -> bool {
        matches!(self, Self::Xor | Self::Xor3)
    }

    #[inline(always)]
    pub(crate) fn apply<T>(self, a: T, b: T, c: T) -> T
    where
        T: Copy + BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T>,
    {
        match self {
            Self::And => a & b,
            Self::Xor => a ^ b,
            Self::And3 => a & b & c,
            Self::Xor3 => a ^ b ^ c,
            Self::AndOr => a & (b | c),
            Self::AndXor => a & (b ^ c),
            Self::XorAnd => a ^ (b & c),
            Self::Mux => c ^ (a & (b ^ c)),
            Self::Majority => (a & b) | (c & (a | b)),
        }
    }
}

/// The place of a block in the working set.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot(pub u32);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Op {
    pub kind: Kind,
    /// For each operand, -1 to invert it and otherwise 0. Linear kinds ignore these.
    pub masks: [i8; 3],
    pub operands: [Slot; 3],
    pub result: Slot,
}

#[inline(always)]
fn step(kind: Kind, op: &Op, slots: &mut [Block]) {
    let load = |slots: &[Block], operand: usize| {
        let block = slots[op.operands[operand].0 as usize];
        if kind.is_linear() { block } else { block ^ Block::splat(i64::from(op.masks[operand]) as u64) }
    };
    let (a, b) = (load(slots, 0), load(slots, 1));
    let c = if kind.arity() == 3 { load(slots, 2) } else { a };
    slots[op.result.0 as usize] = kind.apply(a, b, c);
}

/// Each arm is its own copy of `step`, with the kind a constant.
#[inline(always)]
pub(crate) fn execute(ops: &[Op], slots: &mut [Block]) {
    for op in ops {
        match op.kind {
            Kind::And => step(Kind::And, op, slots),
            Kind::Xor => step(Kind::Xor, op, slots),
            Kind::And3 => step(Kind::And3, op, slots),
            Kind::Xor3 => step(Kind::Xor3, op, slots),
            Kind::AndOr => step(Kind::AndOr, op, slots),
            Kind::AndXor => step(Kind::AndXor, op, slots),
            Kind::XorAnd => step(Kind::XorAnd, op, slots),
            Kind::Mux => step(Kind::Mux, op, slots),
            Kind::Majority => step(Kind::Majority, op, slots),
        }
    }
}

/// [`execute`] with the widest vectors that this processor has.
pub(crate) fn execute_wide(ops: &[Op], slots: &mut [Block]) {
    dispatch!(Level::new(), _ => execute(ops, slots));
}

#[cfg(test)]
mod tests {
    use crate::engine::simd::block::LANES;
    use crate::engine::simd::kernel::{Kind, Op, Slot, execute, execute_wide};
    use crate::engine::simd::noise::Noise;
    use search_support::random::Rng;

    #[test]
    fn portable_and_wide_kernels_agree_with_one_bit_at_a_time() {
        let mut noise = Noise::new(Rng::new(1));
        for (kind, flips) in itertools::iproduct!(Kind::ALL, 0..8) {
            let masks = [0, 1, 2].map(|operand| if kind.is_linear() { 0 } else { -(flips >> operand & 1) });
            let op = Op { kind, masks, operands: [0, 1, 2].map(Slot), result: Slot(1) };
            let before = [(); 3].map(|()| noise.uniform());
            let (mut portable, mut wide) = (before, before);
            execute(&[op], &mut portable);
            execute_wide(&[op], &mut wide);
            assert_eq!(portable, wide);
            for lane in 0..LANES {
                let [a, b, c] = [0, 1, 2].map(|operand| before[operand].lane(lane) ^ (masks[operand] != 0));
                assert_eq!(wide[1].lane(lane), kind.apply(a, b, c));
            }
        }
    }
}
