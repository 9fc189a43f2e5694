//! The solver's variables and literals.

use std::ops::{BitXor, Not};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Variable(u32);

impl Variable {
    /// Assumed in a call that has a temporary clause. That clause holds its negation, and so does whatever is learnt
    /// from it, which is how they are found and removed afterwards.
    pub(super) const ACTIVATION: Self = Self(0);

    pub(super) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }

    /// The literal that is true when the variable is.
    #[inline]
    pub(super) fn literal(self) -> Literal {
        Literal(self.0 << 1)
    }
}

/// A variable, times two, plus one if it is negated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Literal(pub u32);

impl Literal {
    #[inline]
    pub(super) fn variable(self) -> Variable {
        Variable(self.0 >> 1)
    }

    #[inline]
    pub(super) fn is_negated(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Literal {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        self ^ true
    }
}

impl BitXor<bool> for Literal {
    type Output = Self;

    #[inline]
    fn bitxor(self, negate: bool) -> Self {
        Self(self.0 ^ u32::from(negate))
    }
}
