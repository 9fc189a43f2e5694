//! Mixed-integer rounding, of single rows and of rows of the tableau (Gomory's cuts).
//!
//! With each column measured from its nearer bound, a superadditive function may be applied to all the numbers of an
//! inequality. The slack of a row is an integer too, so it is rounded like a column, and then written out again.
//!
//! Invariant: the floats choose only the multiples of the rows and the bounds to measure from. Any choice is valid.
//!
//! Source: Marchand and Wolsey, *Aggregation and mixed integer rounding to solve MIPs* (2001).

use crate::engine::relaxation::branching::fraction;
use crate::engine::relaxation::program::{Bounds, Row, Sum};
use crate::engine::relaxation::proof::Combination;
use itertools::Itertools;

/// A tableau's row is scaled by this, and then divided by it in the rounding.
const DENOMINATOR: i64 = 1 << 30;
const LARGEST_MULTIPLE: f64 = (1u64 << 44) as f64;
/// A cut's coefficients are scaled down to this.
const LARGEST_COEFFICIENT: i128 = 1 << 16;
/// A remainder within one part in this many of the divisor's ends gives a weak cut, or an unsteady one.
const REMAINDER_MARGIN: i128 = 50;
const MOST_DIVISORS: usize = 6;

/// The function of mixed-integer rounding, scaled to integers.
#[derive(Clone, Copy)]
struct Rounding {
    divisor: i128,
    /// That of the inequality's bound.
    remainder: i128,
}

impl Rounding {
    fn of(self, number: i128) -> i128 {
        let Self { divisor, remainder } = self;
        number.div_euclid(divisor) * (divisor - remainder) + (number.rem_euclid(divisor) - remainder).max(0)
    }
}

/// Rounds `sum ≤ 0`. The function is for any further terms, which must be integers that are not negative.
fn rounded(sum: &Sum, divisor: i128, root: &[Bounds], point: &[f64]) -> Option<(Sum, Rounding)> {
    let from_nearer_bound = |index: usize| {
        let Bounds { lower, upper } = root[index];
        if 2.0 * point[index] > (lower + upper) as f64 { (upper, -1) } else { (lower, 1) }
    };
    let at_origin = sum.terms.iter().map(|&(column, factor)| factor * i128::from(from_nearer_bound(column.index()).0));
    let bound = -sum.constant - at_origin.sum::<i128>();
    let rounding = Rounding { divisor, remainder: bound.rem_euclid(divisor) };
    if rounding.remainder.min(divisor - rounding.remainder) * REMAINDER_MARGIN < divisor {
        return None;
    }
    let mut cut = Sum::constant(-rounding.of(bound));
    for &(column, coefficient) in &sum.terms {
        let (origin, direction): (i64, i128) = from_nearer_bound(column.index());
        cut.add_shifted(column, origin, direction * rounding.of(direction * coefficient));
    }
    Some((cut, rounding))
}

/// `cut` with small coefficients. Each is rounded to the nearest, and the bound gives way by what that can matter.
fn scaled_down(cut: Sum, root: &[Bounds]) -> Sum {
    let mut cut = cut.simplified(root);
    let largest = cut.terms.iter().map(|&(_, coefficient)| coefficient.abs()).max().unwrap_or(0);
    let divisor = 1 + largest / LARGEST_COEFFICIENT;
    for (column, coefficient) in &mut cut.terms {
        let quotient = (*coefficient + divisor / 2).div_euclid(divisor);
        cut.constant += root[column.index()].least(*coefficient - quotient * divisor);
        *coefficient = quotient;
    }
    cut.constant = -(-cut.constant).div_euclid(divisor);
    cut
}

/// The roundings of `sum ≤ 0` by the coefficients of its fractional columns.
pub(super) fn row_cuts(sum: &Sum, root: &[Bounds], point: &[f64]) -> Vec<Sum> {
    let fractional = sum.terms.iter().filter(|(column, _)| fraction(point[column.index()]).is_some());
    let divisors = fractional.map(|&(_, coefficient)| coefficient.abs()).filter(|&divisor| divisor > 1).unique();
    let cuts = divisors.take(MOST_DIVISORS).filter_map(|divisor| rounded(sum, divisor, root, point));
    cuts.map(|(cut, _)| scaled_down(cut, root)).collect()
}

/// A row in a sum: `sign · (terms - bound) + slack = 0`, taken `multiple` times.
struct Summand<'a> {
    row: &'a Row,
    bound: i64,
    sign: i64,
    multiple: i64,
}

/// The rounding of about these multiples of the `rows`, and the elementary steps that it took.
pub(super) fn gomory_cut<'a>(
    rows: impl Iterator<Item = &'a Row>,
    multipliers: &[f64],
    root: &[Bounds],
    point: &[f64],
) -> (Option<Sum>, usize) {
    let summand = |(row, multiplier): (&'a Row, &f64)| {
        let multiple = (multiplier * DENOMINATOR as f64).round().clamp(-LARGEST_MULTIPLE, LARGEST_MULTIPLE) as i64;
        (multiple != 0).then(|| {
            let is_at_upper = 2.0 * row.activity(point) >= (row.lower + row.upper) as f64;
            let (bound, sign) = if is_at_upper { (row.upper, 1) } else { (row.lower, -1) };
            Summand { row, bound, sign, multiple: sign * multiple }
        })
    };
    let summands = rows.zip(multipliers).filter_map(summand).collect_vec();
    let mut equation = Combination::new(root.len());
    summands.iter().for_each(|it| equation.add_row(it.row, it.bound, it.sign * it.multiple));
    let sum = equation.sum();
    let steps = 3 * equation.steps + 32 * sum.terms.len();
    let Some((columns, rounding)) = rounded(&sum, DENOMINATOR.into(), root, point) else { return (None, steps) };

    let mut cut = Combination::new(root.len());
    cut.add_sum(&columns, 1);
    for Summand { row, bound, sign, multiple } in summands.into_iter().filter(|it| !it.row.is_equation()) {
        cut.add_row(row, bound, -sign * rounding.of(multiple.into()) as i64);
    }
    (Some(scaled_down(cut.sum(), root)), steps)
}
