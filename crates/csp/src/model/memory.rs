//! How the memory of a table is counted against a budget.

use std::sync::Arc;

/// What an allocation takes beyond its contents: the counts of an [`Arc`], or the allocator's own header.
pub(crate) const ALLOCATION_BYTES: usize = 16;

/// What a table that may still grow should count as.
///
/// A table that doubles holds three times its size for a moment. One that is nearly full counts as two and a half,
/// which keeps that moment within a quarter above the limit.
#[inline]
pub(crate) fn growing_bytes<T>(table: &Vec<T>) -> usize {
    let bytes = table.capacity() * size_of::<T>();
    if table.len() > table.capacity() / 4 * 3 { bytes / 2 * 5 } else { bytes }
}

/// One owner's share of a list.
pub(crate) fn shared_bytes<T>(list: &Arc<[T]>) -> usize {
    (size_of_val(&**list) + ALLOCATION_BYTES).div_ceil(Arc::strong_count(list))
}
