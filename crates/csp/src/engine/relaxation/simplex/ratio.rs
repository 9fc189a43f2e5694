//! Chooses the variable that enters the basis: the ratio test with bound flipping.
//!
//! As the dual solution moves, reduced costs pass through 0 one after another. Each such variable can go to its other
//! bound, which takes up part of the leaving variable's infeasibility. The one at which none is left enters, unless a
//! neighbour gives a steadier pivot.
//!
//! Source: Koberstein, *The dual simplex method, techniques for a fast and stable implementation* (2005).

use std::cmp::Reverse;
use std::collections::BinaryHeap;

pub(super) const PRIMAL_TOLERANCE: f64 = 1e-7;
const DUAL_TOLERANCE: f64 = 1e-9;
/// The step is shortened sooner than take a pivot below this share of the largest that it passed.
const STEADY_SHARE: f64 = 0.01;

/// The point at which a nonbasic variable's reduced cost reaches 0.
#[derive(Clone, Copy, Debug)]
pub(super) struct Breakpoint {
    pub variable: usize,
    /// The length of the dual step. It is not negative.
    pub ratio: f64,
    /// The size of its entry in the pivot row.
    pub pivot: f64,
    /// The distance between its bounds.
    pub span: f64,
}

pub(super) struct LongStep {
    pub entering: Breakpoint,
    pub flipped: Vec<Breakpoint>,
}

/// `None` if all the flips together leave some of the `infeasibility`, so that the program has no solution.
pub(super) fn long_step(breakpoints: &[Breakpoint], mut infeasibility: f64) -> Option<LongStep> {
    // Floats that are not negative are ordered as their bits are.
    let keys = breakpoints.iter().enumerate().map(|(at, point)| Reverse((point.ratio.to_bits(), at)));
    let mut heap: BinaryHeap<_> = keys.collect();
    let mut ascending = std::iter::from_fn(|| heap.pop().map(|Reverse((_, at))| breakpoints[at]));
    let mut flipped = Vec::new();
    let last = loop {
        let point = ascending.next()?;
        infeasibility -= point.pivot * point.span;
        if infeasibility <= PRIMAL_TOLERANCE {
            break point;
        }
        flipped.push(point);
    };
    let mut entering = steadiest_of_ties(last, ascending);
    let steady = STEADY_SHARE * flipped.iter().map(|point| point.pivot).fold(0.0, f64::max);
    while let Some(earlier) = flipped.pop_if(|_| entering.pivot < steady) {
        entering = earlier;
    }
    Some(LongStep { entering, flipped })
}

/// The largest pivot among those that can be reached with no reduced cost wrong by more than the tolerance (Harris).
fn steadiest_of_ties(first: Breakpoint, later: impl Iterator<Item = Breakpoint>) -> Breakpoint {
    let reach = |point: Breakpoint| point.ratio + DUAL_TOLERANCE / point.pivot;
    let (mut best, mut furthest) = (first, reach(first));
    for point in later {
        if point.ratio > furthest {
            break;
        }
        furthest = furthest.min(reach(point));
        if point.pivot > best.pivot {
            best = point;
        }
    }
    best
}
