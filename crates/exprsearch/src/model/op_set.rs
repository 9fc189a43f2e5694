//! The operators that a rule set allows.

use crate::model::op::{Op, UnaryOp};

/// A set of operators, a place for each kind, so that equal rules compare equal and search alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OpSet<T>([Option<T>; 5]);

impl<T: Copy + PartialEq> OpSet<T> {
    fn by_place(ops: impl IntoIterator<Item = T>, place: impl Fn(T) -> usize) -> Self {
        let mut set = [None; 5];
        for op in ops {
            set[place(op)].get_or_insert(op);
        }
        Self(set)
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = T> {
        self.0.into_iter().flatten()
    }

    pub(crate) fn contains(self, op: T) -> bool {
        self.0.contains(&Some(op))
    }

    pub(crate) fn is_empty(self) -> bool {
        self.iter().next().is_none()
    }
}

impl FromIterator<Op> for OpSet<Op> {
    fn from_iter<I: IntoIterator<Item = Op>>(ops: I) -> Self {
        Self::by_place(ops, |op| match op {
            Op::Add => 0,
            Op::Sub => 1,
            Op::Mul => 2,
            Op::Div(_) => 3,
            Op::Pow => 4,
        })
    }
}

impl FromIterator<UnaryOp> for OpSet<UnaryOp> {
    fn from_iter<I: IntoIterator<Item = UnaryOp>>(ops: I) -> Self {
        Self::by_place(ops, |op| op as usize)
    }
}
