//! Sets of integers, held as ranges.

use crate::model::memory::shared_bytes;
use itertools::Itertools;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

/// The values that a variable may take. Its cost grows with the number of gaps, not of values, and clones
/// share their data.
///
/// ```
/// use csp::Domain;
///
/// assert_eq!(Domain::from(1..=3), Domain::from([3, 1, 2]));
/// assert!(!Domain::from_ranges([0..=9, 1_000..=1_000_000_000]).contains(10));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Domain {
    /// Inclusive, ascending, and with a gap between neighbours.
    ranges: Arc<[(i64, i64)]>,
}

impl Domain {
    /// The union of `ranges`.
    pub fn from_ranges(ranges: impl IntoIterator<Item = RangeInclusive<i64>>) -> Self {
        let sorted = ranges.into_iter().filter(|range| !range.is_empty()).map(RangeInclusive::into_inner).sorted();
        let join = |a: (i64, i64), b: (i64, i64)| {
            if b.0 <= a.1.saturating_add(1) { Ok((a.0, a.1.max(b.1))) } else { Err((a, b)) }
        };
        Self { ranges: sorted.coalesce(join).collect() }
    }

    /// The longest runs of consecutive values, ascending.
    pub fn ranges(&self) -> impl Iterator<Item = RangeInclusive<i64>> + '_ {
        self.ranges.iter().map(|&(min, max)| min..=max)
    }

    /// The values, ascending.
    pub fn values(&self) -> impl Iterator<Item = i64> + '_ {
        self.ranges().flatten()
    }

    /// Whether `value` is among them.
    pub fn contains(&self, value: i64) -> bool {
        self.first_from(value) == Some(value)
    }

    /// The least and greatest value, unless the domain is empty.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        Some((self.ranges.first()?.0, self.ranges.last()?.1))
    }

    /// The number of values; `u64::MAX` for all of `i64`, which has one more.
    pub fn size(&self) -> u64 {
        self.count_between(i64::MIN, i64::MAX)
    }

    /// Whether it is all of `i64`.
    pub(crate) fn is_whole(&self) -> bool {
        *self.ranges == [(i64::MIN, i64::MAX)]
    }

    pub(crate) fn range_count(&self) -> usize {
        self.ranges.len()
    }

    /// Its share of the memory that it has in common with its clones.
    pub(crate) fn bytes(&self) -> usize {
        size_of::<Self>() + shared_bytes(&self.ranges)
    }

    pub(crate) fn has_gaps(&self) -> bool {
        self.ranges.len() > 1
    }

    /// The greatest absolute value, or 0.
    pub(crate) fn magnitude(&self) -> u64 {
        self.bounds().map_or(0, |(min, max)| min.unsigned_abs().max(max.unsigned_abs()))
    }

    /// The least value that is at least `value`.
    pub(crate) fn first_from(&self, value: i64) -> Option<i64> {
        self.ranges_from(value).first().map(|&(min, _)| min.max(value))
    }

    /// The greatest value that is at most `value`.
    pub(crate) fn last_up_to(&self, value: i64) -> Option<i64> {
        let before = self.ranges.partition_point(|&(min, _)| min <= value);
        self.ranges[..before].last().map(|&(_, max)| max.min(value))
    }

    pub(crate) fn count_between(&self, low: i64, high: i64) -> u64 {
        let sizes = self.clipped(low, high).map(|(min, max)| max.abs_diff(min).saturating_add(1));
        sizes.fold(0, u64::saturating_add)
    }

    /// The value that has `rank` values below it.
    pub(crate) fn nth(&self, mut rank: u64) -> Option<i64> {
        for &(min, max) in self.ranges.iter() {
            if rank <= max.abs_diff(min) {
                return Some(min.wrapping_add_unsigned(rank));
            }
            rank -= max.abs_diff(min) + 1;
        }
        None
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        for (outer, inner) in [(other, self), (self, other)] {
            if let ([(low, high)], Some((min, max))) = (&*outer.ranges, inner.bounds())
                && *low <= min
                && max <= *high
            {
                return inner.clone();
            }
        }
        Self { ranges: self.ranges.iter().flat_map(|&(low, high)| other.clipped(low, high)).collect() }
    }

    pub(crate) fn complement(&self) -> Self {
        let mut ranges = Vec::new();
        let mut next = Some(i64::MIN);
        for &(min, max) in self.ranges.iter() {
            ranges.extend(next.zip(min.checked_sub(1)));
            next = max.checked_add(1);
        }
        ranges.extend(next.map(|next| (next, i64::MAX)));
        Self { ranges: ranges.into() }
    }

    fn ranges_from(&self, value: i64) -> &[(i64, i64)] {
        &self.ranges[self.ranges.partition_point(|&(_, max)| max < value)..]
    }

    fn clipped(&self, low: i64, high: i64) -> impl Iterator<Item = (i64, i64)> + '_ {
        let overlapping = self.ranges_from(low).iter().take_while(move |&&(min, _)| min <= high);
        overlapping.map(move |&(min, max)| (min.max(low), max.min(high)))
    }
}

impl From<RangeInclusive<i64>> for Domain {
    fn from(range: RangeInclusive<i64>) -> Self {
        Self { ranges: if range.is_empty() { Arc::default() } else { [range.into_inner()].into() } }
    }
}

impl From<Range<i64>> for Domain {
    fn from(range: Range<i64>) -> Self {
        if range.is_empty() { Self::default() } else { (range.start..=range.end - 1).into() }
    }
}

impl FromIterator<i64> for Domain {
    fn from_iter<I: IntoIterator<Item = i64>>(values: I) -> Self {
        Self::from_ranges(values.into_iter().map(|value| value..=value))
    }
}

impl<const N: usize> From<[i64; N]> for Domain {
    fn from(values: [i64; N]) -> Self {
        values.into_iter().collect()
    }
}

impl From<Vec<i64>> for Domain {
    fn from(values: Vec<i64>) -> Self {
        values.into_iter().collect()
    }
}
