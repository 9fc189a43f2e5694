//! Kleene's three-valued logic: 0, 1 and unknown.

use std::fmt::{self, Write};
use std::ops::Not;

/// The value of a wire.
///
/// A [`Vector`](crate::Vector) is a row of them. Only a [`Simulator`](crate::Simulator) computes with unknowns; to a
/// [`Query`](crate::Query) an unknown bit is free.
///
/// ```
/// use gatesim::Logic;
///
/// assert_eq!(!Logic::from(true), Logic::Zero);
/// assert_eq!((!Logic::X).to_bool(), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Logic {
    /// Low.
    Zero,
    /// Unknown.
    X,
    /// High.
    One,
}

impl Logic {
    /// The value, unless it is unknown.
    pub fn to_bool(self) -> Option<bool> {
        (self != Self::X).then_some(self == Self::One)
    }

    pub(crate) fn xor(self, other: Self) -> Self {
        self.min(!other).max(other.min(!self))
    }
}

impl From<bool> for Logic {
    fn from(value: bool) -> Self {
        if value { Self::One } else { Self::Zero }
    }
}

impl Not for Logic {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::Zero => Self::One,
            Self::X => Self::X,
            Self::One => Self::Zero,
        }
    }
}

impl fmt::Display for Logic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(['0', 'x', '1'][*self as usize])
    }
}
