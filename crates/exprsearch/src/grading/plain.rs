//! Grades the commonest answer, one bare expression, from a single parse. The verdict is that of the full reading.

use crate::grading::equation::grade_fault;
use crate::grading::grade::Grade;
use crate::model::expr::Expr;
use crate::model::number::Number;
use crate::model::puzzle::Puzzle;

/// `None` unless the text is one line with an expression, and perhaps `=` and the target.
pub(super) fn grade_plain(puzzle: &Puzzle, text: &str, target: &Number) -> Option<Grade> {
    // A dealt `-3` or `1/2` gives a text several readings.
    let has_one_reading = puzzle.numbers.iter().all(|number| number.is_integer() && !number.is_negative());
    let (expression, claim) = text.split_once('=').map_or((text, None), |(left, right)| (left, Some(right.trim())));
    let is_target = |claim: &str| {
        claim.bytes().all(|byte| byte.is_ascii_digit()) && claim.parse::<Number>().is_ok_and(|value| value == *target)
    };
    if !has_one_reading || !claim.is_none_or(is_target) || expression.trim().contains(['\n', '\r']) {
        return None;
    }
    let expr = Expr::parse(expression, puzzle.division()).ok()?;
    Some(match puzzle.check_expr(&expr, target) {
        Ok(solution) => Grade::solved(solution, target),
        Err(fault) => grade_fault(puzzle, &expr, fault),
    })
}
