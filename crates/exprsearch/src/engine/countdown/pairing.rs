//! Combines two sorted tables, looking only at the pairs whose result can fall in a range.
//!
//! With one operand fixed, each operator is monotonic in the other. So the partners of a value are a window of the
//! larger table, which a binary search finds.

use crate::model::op::{Division, Op};
use std::ops::RangeInclusive;

/// `left op right`, where `small_left` says that `left` is from the smaller table.
#[derive(Clone, Copy)]
pub(super) struct Pairing {
    pub(super) op: Op,
    pub(super) left: u32,
    pub(super) right: u32,
    pub(super) small_left: bool,
}

/// Reports each result in `wanted` of a value from each table, other than a product or quotient by a small 1.
/// The tables ascend, and all values are positive.
#[inline(always)]
pub(super) fn pair_up(
    smalls: &[u32],
    larges: &[u32],
    wanted: &RangeInclusive<u32>,
    mut report: impl FnMut(u32, Pairing),
) {
    let (low, high, div) = (u64::from(*wanted.start()), u64::from(*wanted.end()), Op::Div(Division::Exact));
    let window = |from: u64, to: u64| {
        let start = if from <= 1 { 0 } else { larges.partition_point(|&b| u64::from(b) < from) };
        larges[start..].iter().copied().take_while(move |&b| u64::from(b) <= to)
    };
    for &a in smalls {
        let wide = u64::from(a);
        let after = |op, b| Pairing { op, left: b, right: a, small_left: false };
        let before = |op, b| Pairing { op, left: a, right: b, small_left: true };
        window(low.saturating_sub(wide), high.saturating_sub(wide)).for_each(|b| report(a + b, after(Op::Add, b)));
        window(wide + low, wide + high).for_each(|b| report(b - a, after(Op::Sub, b)));
        window(wide.saturating_sub(high), wide.saturating_sub(low)).for_each(|b| report(a - b, before(Op::Sub, b)));
        if a > 1 {
            window(low.div_ceil(wide), high / wide).for_each(|b| report(a * b, after(Op::Mul, b)));
            window(low * wide, high * wide).filter(|b| b % a == 0).for_each(|b| report(b / a, after(div, b)));
            window(wide.div_ceil(high), wide / low).filter(|b| a % b == 0).for_each(|b| report(a / b, before(div, b)));
        }
    }
}
