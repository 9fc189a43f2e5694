//! The operators to try across a split, and which way round.

use crate::engine::search::parts::Side;
use crate::model::op::Op;

/// An operator, and on which side of it the value from the small side stands.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) op: Op,
    pub(super) small_left: bool,
}

/// A list that needs no allocation. The most is `+` and `*` once, and `-`, `/` and `^` both ways round.
#[derive(Clone, Copy, Debug)]
pub(super) struct Moves {
    list: [Move; 8],
    length: usize,
}

impl Moves {
    pub(super) fn new(ops: impl Iterator<Item = Op>, side: Side) -> Self {
        let mut moves = Self { list: [Move { op: Op::Add, small_left: false }; 8], length: 0 };
        for op in ops {
            if side != Side::Left {
                moves.push(Move { op, small_left: false });
            }
            if side == Side::Left || side == Side::Either && !op.commutes() {
                moves.push(Move { op, small_left: true });
            }
        }
        moves
    }

    fn push(&mut self, next: Move) {
        self.list[self.length] = next;
        self.length += 1;
    }

    pub(super) fn as_slice(&self) -> &[Move] {
        &self.list[..self.length]
    }

    pub(super) fn reverse(&mut self) {
        self.list[..self.length].reverse();
    }
}

/// The steps to charge for applying an operator once.
#[inline]
pub(super) fn work_of(op: Op) -> u64 {
    if op == Op::Pow { 8 } else { 1 }
}
