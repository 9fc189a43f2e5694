//! Questions that take one call, with no puzzle to build first.

use crate::model::expr::Expr;
use crate::model::number::Number;
use crate::model::op::Op;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use search_support::meter::Meter;
use search_support::{Budget, Outcome, StopReason};

/// Some seconds' worth.
const DEFAULT_WORK_FOR_COPIES: u64 = 1 << 30;

/// Finds an expression for `target` that uses each of `values` once, and `ops` any number of times.
///
/// This is [`solve_with`] under the default budget.
///
/// ```
/// use exprsearch::{Division, Op, solve};
///
/// let answer = solve(Op::basic(Division::Rational), [3, 3, 8, 8], 24).into_result()?;
/// assert_eq!(answer.to_string(), "8 / (3 - 8 / 3)");
/// assert!(solve([Op::Add], [1, 1, 1, 1], 24).is_impossible());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(
    ops: impl IntoIterator<Item = Op>,
    values: impl IntoIterator<Item = impl Into<Number>>,
    target: impl Into<Number>,
) -> Outcome<Expr> {
    solve_with(ops, values, target, &Budget::default())
}

/// Finds an expression for `target` that uses each of `values` once, within a budget.
///
/// For any other rules, or other questions, make a [`Puzzle`].
///
/// ```
/// use exprsearch::{Budget, Op, solve_with};
///
/// let budget = Budget::default().with_work_limit(1_000_000);
/// let answer = solve_with([Op::Add, Op::Sub, Op::Mul], [2, 3, 4, 5], 24, &budget).into_result()?;
/// assert_eq!(answer.value()?, 24.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve_with(
    ops: impl IntoIterator<Item = Op>,
    values: impl IntoIterator<Item = impl Into<Number>>,
    target: impl Into<Number>,
    budget: &Budget,
) -> Outcome<Expr> {
    Puzzle::new(Rules::new(ops), values).solve_with(target, budget)
}

/// The simplest way to make `target` from exactly four 4s: [`fours_with`] under the default budget.
///
/// ```
/// use exprsearch::fours;
///
/// assert_eq!(fours(16).into_result()?.to_string(), "4 + 4 + 4 + 4");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn fours(target: impl Into<Number>) -> Outcome<Expr> {
    fours_with(target, &Budget::default())
}

/// The simplest way to make `target` from exactly four 4s under [`Rules::four_fours`].
///
/// Irrational and very long values are left out, so a miss is [`StopReason::SizeBound`] and not a proof. For another
/// digit or count, ask [`Puzzle::simplest_with`].
///
/// ```
/// use exprsearch::{Budget, StopReason, fours_with};
///
/// let budget = Budget::default();
/// assert_eq!(fours_with(73, &budget).into_result()?.value()?, 73.into());
/// assert_eq!(fours_with(113, &budget).stop_reason(), Some(StopReason::SizeBound));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn fours_with(target: impl Into<Number>, budget: &Budget) -> Outcome<Expr> {
    Puzzle::new(Rules::four_fours(), [4; 4]).simplest_with(target, budget).map_partial(drop)
}

/// The fewest copies of `number` that make `target` within the rules' bounds, and an expression with so many.
///
/// No count of copies is the last, so a miss is always `Stopped`; its `partial` is how many copies were too few.
/// Unless the budget limits work or time, a default limit of work applies.
///
/// ```
/// use exprsearch::{Budget, Op, Rules, fewest_copies_with};
///
/// let sums_and_products = Rules::new([Op::Add, Op::Mul]);
/// let (copies, expr) = fewest_copies_with(sums_and_products, 1, 6, &Budget::default()).into_result()?;
/// assert_eq!((copies, expr.value()?), (5, 6.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn fewest_copies_with(
    rules: Rules,
    number: impl Into<Number>,
    target: impl Into<Number>,
    budget: &Budget,
) -> Outcome<(usize, Expr), usize> {
    let (rules, number, target) = (rules.with_subsets(false), number.into(), target.into());
    let meter = Meter::with_default_work_limit(budget, DEFAULT_WORK_FOR_COPIES);
    for copies in 1..=Puzzle::MAX_NUMBERS {
        let mut solver = Puzzle::new(rules.clone(), vec![&number; copies]).solver();
        match solver.ask(&target, &meter, |engine| engine.solve(&target)) {
            Ok(Some(expr)) => return Outcome::Found((copies, expr)),
            Ok(None) | Err(StopReason::SizeBound) => {}
            Err(reason) => return Outcome::Stopped { reason, partial: copies - 1 },
        }
    }
    Outcome::Stopped { reason: StopReason::SizeBound, partial: Puzzle::MAX_NUMBERS }
}
