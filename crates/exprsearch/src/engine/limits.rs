//! What the searches share to keep to a budget.

use search_support::StopReason;

/// The result of work that a limit may stop.
pub(crate) type Stop<T> = Result<T, StopReason>;

/// While a list doubles it holds its old block and its new one: three times the size of its items.
pub(crate) const GROWTH: usize = 3;
