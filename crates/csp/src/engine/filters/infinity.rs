//! Missing bounds. In an unbounded engine an upper bound of [`INFINITY`], or a lower bound of its negative, means that
//! there is none.

use crate::model::store::domains::Domains;
use crate::model::variable::IntVar;

pub(crate) const INFINITY: i64 = i64::MAX;

/// The bound, unless it is infinite.
pub(crate) fn finite(bound: i64, is_upper: bool) -> Option<i64> {
    Some(bound).filter(|&bound| if is_upper { bound < INFINITY } else { bound > -INFINITY })
}

pub(crate) fn is_finite(var: IntVar, domains: &Domains) -> bool {
    domains.min(var) > -INFINITY && domains.max(var) < INFINITY
}
