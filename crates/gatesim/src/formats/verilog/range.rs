//! The ranges of vectors and arrays.

use crate::formats::error::{Parsed, check_limit};
use crate::model::draft::Offset;

pub(super) const MAX_WIDTH: usize = 1 << 16;

/// `[left:right]`. The right index is the least significant bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Range {
    pub left: i64,
    pub right: i64,
}

impl Range {
    pub(super) fn new(at: Offset, left: i64, right: i64) -> Parsed<Self> {
        check_limit(at, left.abs_diff(right).min(1 << 30) as usize + 1, "bits in a vector", MAX_WIDTH)?;
        Ok(Self { left, right })
    }

    /// `[width - 1:0]`
    pub(super) fn of_width(width: usize) -> Self {
        Self { left: width as i64 - 1, right: 0 }
    }

    pub(super) fn width(self) -> usize {
        self.left.abs_diff(self.right) as usize + 1
    }

    /// From the least significant.
    pub(super) fn indices(self) -> impl Iterator<Item = i64> {
        (0..self.width() as i64).map(move |step| self.right + step * (self.left - self.right).signum())
    }

    /// How many places above the least significant bit this index is, or would be if the range went on.
    pub(super) fn offset(self, index: i64) -> i64 {
        if self.left < self.right { self.right - index } else { index - self.right }
    }

    /// The same, for an index within the range.
    pub(super) fn position(self, index: i64) -> Option<usize> {
        usize::try_from(self.offset(index)).ok().filter(|&position| position < self.width())
    }

    /// The positions of a part that lies within this range and runs the same way.
    pub(super) fn positions(self, part: Self) -> Option<std::ops::Range<usize>> {
        let (low, high) = (self.position(part.right)?, self.position(part.left)?);
        (low <= high).then_some(low..high + 1)
    }
}
