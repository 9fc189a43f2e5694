//! Runs the catalogue on a hand, which costs less than setting up a search.
//!
//! Floating point picks out the formulas that come near the target, and exact arithmetic then confirms each.

use crate::engine::catalogue::formulas::{Catalogue, Instruction, MAX_CARDS, Magnitude};
use crate::engine::enumeration::Enumeration;
use crate::engine::limits::Stop;
use crate::model::equivalence::Equivalence;
use crate::model::expr::Expr;
use crate::model::form::Forms;
use crate::model::number::Number;
use crate::model::op::Op;
use crate::model::puzzle::Puzzle;
use crate::model::rules::Rules;
use itertools::Itertools;
use search_support::meter::Meter;

/// Below this height of hand, a formula's last operation in `f64` on correctly rounded operands is off by less than
/// `TOLERANCE`, so no match is missed.
const MAX_HEIGHT: u64 = 1 << 28;
const TOLERANCE: f64 = 1e-6;
/// One for each `u8`, so that an index needs no check of its bounds.
const REGISTERS: usize = 256;

/// A numerator and a denominator, unreduced. Division by zero is caught later, in the few that match the target.
type Ratio = (i64, i64);

/// The solutions, if this is the card game with a small hand of small numbers, none negative, and a positive target.
pub(crate) fn catalogued_solutions(
    puzzle: &Puzzle,
    target: &Number,
    equivalence: Equivalence,
    meter: &mut Meter,
) -> Option<Stop<Box<dyn Enumeration>>> {
    let Puzzle { rules, numbers } = puzzle;
    let is_card_game = *rules == Rules::twenty_four() && (2..=MAX_CARDS).contains(&numbers.len());
    if !is_card_game || puzzle.needs_negatives(target) || puzzle.height() > MAX_HEIGHT {
        return None;
    }
    let catalogue = Catalogue::of_size(numbers.len());
    if let Err(reason) = meter.spend(catalogue.whole.iter().map(|list| list.len() as u64).sum()) {
        return Some(Err(reason));
    }
    let near = near_matches(catalogue, numbers, target)?;
    let hand = if near.is_empty() { Vec::new() } else { numbers.iter().map(Magnitude::of_card).collect_vec() };
    let exact = near.iter().filter_map(|&instruction| catalogue.express(instruction, &hand));
    let mut found = exact.filter(|found| found.value == *target).map(|found| found.expr).collect_vec();
    // With no two numbers equal, the catalogue's formulas are already distinct.
    let has_equal_numbers = (1..numbers.len()).any(|place| numbers[..place].contains(&numbers[place]));
    if found.len() > 1 && (has_equal_numbers || equivalence != Equivalence::Formula) {
        keep_distinct(&mut found, equivalence);
    }
    Some(Ok(Box::new(found.into_iter())))
}

/// The formulas whose magnitude is within the tolerance of the target, unless that is too long for machine integers.
fn near_matches(catalogue: &Catalogue, numbers: &[Number], target: &Number) -> Option<Vec<Instruction>> {
    let (p, q) = target.to_ratio()?;
    let mut registers = [(0, 0); REGISTERS];
    for (register, number) in registers.iter_mut().zip(numbers) {
        *register = number.to_ratio()?;
    }
    for (register, &instruction) in (numbers.len()..).zip(&catalogue.inner) {
        registers[register] = run(instruction, &registers);
    }
    let mut values = [0.0; REGISTERS];
    for (value, &(n, d)) in values.iter_mut().zip(&registers).take(numbers.len() + catalogue.inner.len()) {
        *value = n as f64 / d as f64;
    }
    let (goal, mut near) = (p as f64 / q as f64, Vec::new());
    let [sums, differences, products, quotients] = &catalogue.whole;
    collect_near(sums, &values, goal, |a, b| a + b, &mut near);
    collect_near(differences, &values, goal, |a, b| a - b, &mut near);
    collect_near(products, &values, goal, |a, b| a * b, &mut near);
    collect_near(quotients, &values, goal, |a, b| a / b, &mut near);
    Some(near)
}

#[inline(always)]
fn run(Instruction { op, left, right }: Instruction, registers: &[Ratio; REGISTERS]) -> Ratio {
    let ((a, b), (c, d)) = (registers[usize::from(left)], registers[usize::from(right)]);
    match op {
        Op::Add => (a * d + c * b, b * d),
        Op::Sub => (a * d - c * b, b * d),
        Op::Mul => (a * c, b * d),
        _ => (a * d, b * c),
    }
}

/// All of `list` have the operator `op`, so the loop has no branch but the rare match.
fn collect_near(
    list: &[Instruction],
    values: &[f64; REGISTERS],
    goal: f64,
    op: impl Fn(f64, f64) -> f64,
    near: &mut Vec<Instruction>,
) {
    for instruction in list {
        let value = op(values[usize::from(instruction.left)], values[usize::from(instruction.right)]);
        if (value.abs() - goal).abs() < TOLERANCE {
            near.push(*instruction);
        }
    }
}

/// Keeps the first of each class. There are too few for a hash table to pay.
fn keep_distinct(solutions: &mut Vec<Expr>, equivalence: Equivalence) {
    let (mut forms, mut seen) = (Forms::default(), Vec::new());
    solutions.retain(|expr| {
        let form = forms.of(expr);
        let class = forms.class(form, equivalence);
        let is_new = !seen.contains(&class);
        if is_new {
            seen.push(class);
        }
        is_new
    });
}
