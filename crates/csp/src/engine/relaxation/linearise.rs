//! Writes each constraint as linear rows that all its solutions satisfy.
//!
//! A constraint may always be left out: the filters enforce it anyway. Those that share out values, such as
//! all-different, are in `assignments`.
//!
//! Source: Refalo, *Linear formulation of constraint programming models and hybrid solvers* (2000).

use crate::engine::presolve::aliases::{Aliases, as_literal};
use crate::engine::presolve::effort::Effort;
use crate::engine::relaxation::assignments::Chosen;
use crate::engine::relaxation::program::{LARGEST_SUM, OVERHEAD, Program, Sum};
use crate::engine::relaxation::views::Views;
use crate::model::expr::{Comparison, Guard, LinearExpr, Sign};
use crate::model::problem::Model;
use crate::model::rule::{Operation, Rule};
use crate::model::store::domains::Domains;
use crate::model::task::Task;
use crate::model::variable::{IntVar, Literal, Operand};
use itertools::Itertools;
use search_support::StopReason;

/// A variable with more values gets no literal for each.
const MOST_VALUES: u64 = 1024;
const STEPS_PER_TERM: usize = 16;

/// When a rule is written.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Turn {
    /// So that its value is substituted in all the rest.
    First,
    Usual,
    /// It is worth writing only over value literals that other rows use.
    Last,
}

impl Turn {
    fn of(rule: &Rule) -> Self {
        match rule {
            Rule::Lookup { .. } => Self::First,
            Rule::AllDifferent(..) | Rule::Inverse(_) | Rule::Circuit(_) | Rule::Subcircuit(_) => Self::Last,
            _ => Self::Usual,
        }
    }
}

/// The program of about `room` terms at most, and `objective` as a sum of its columns if it is small enough.
pub(super) fn linearise(
    model: &Model,
    objective: Option<IntVar>,
    root: &Domains,
    room: usize,
    effort: &mut Effort<'_>,
) -> Result<(Program, Option<Sum>), StopReason> {
    let mut views = Views::new(root, Aliases::new(model, root), room);
    let rules = || model.constraints.iter().map(|constraint| &constraint.0);
    for rule in rules().sorted_by_key(|rule| Turn::of(rule)) {
        let before = views.program.size;
        let fits = views.has_room_for((OVERHEAD * rule.width()) as u64)
            && rule.mentions().into_iter().all(|var| views.is_small(var));
        let is_written = fits && views.rule(rule).is_some();
        views.program.is_faithful &= is_written;
        effort.spend(STEPS_PER_TERM * (rule.width() + views.program.size - before))?;
    }
    let cost = objective.and_then(|var| views.expression(&var.into()));
    effort.spend(STEPS_PER_TERM * views.program.columns.len())?;
    Ok((views.finish(), cost))
}

/// Each method returns `None` if it leaves a part of its constraint out.
impl Views<'_> {
    fn rule(&mut self, rule: &Rule) -> Option<()> {
        match rule {
            Rule::Linear(comparison, Guard::Always) => self.comparison(comparison, None),
            Rule::Linear(comparison, Guard::When(truth)) => self.comparison(comparison, Some(*truth)),
            Rule::Linear(comparison, Guard::ExactlyWhen(truth)) => {
                let positive = self.comparison(comparison, Some(*truth));
                self.comparison(&!comparison.clone(), Some(!*truth)).and(positive)
            }
            Rule::Clause(literals) => self.clause(literals.iter().copied()),
            Rule::AtMostOne(literals) => self.choice(literals.iter().copied(), Chosen::AtMostOne),
            Rule::ExactlyOne(literals) => self.choice(literals.iter().copied(), Chosen::ExactlyOne),
            Rule::Member(_, _, Guard::Always) => Some(()),
            &Rule::Arithmetic(Operation::Times, operands) => self.product(operands),
            &Rule::Abs([signed, magnitude]) => {
                self.program.is_faithful = false;
                self.at_most_zero(&(LinearExpr::from(signed) - magnitude), None)?;
                self.at_most_zero(&(-LinearExpr::from(signed) - magnitude), None)
            }
            Rule::Min(items, least) => self.greatest(items, *least, -1),
            Rule::Max(items, greatest) => self.greatest(items, *greatest, 1),
            Rule::Element { items, index, first, value } => self.element(items, *index, *first, *value),
            Rule::Lookup { constants, index, first, value } => self.lookup(constants, *index, *first, *value),
            Rule::AllDifferent(terms, _) => self.all_different(terms),
            Rule::Inverse(sides) => self.inverse(sides),
            Rule::Circuit(successors) => self.circuit(successors),
            Rule::Cardinality(vars, counts) => self.cardinality(vars, counts),
            Rule::Subcircuit(successors) => self.permutation(successors).and(None),
            Rule::Routes(network) => self.routes(network),
            Rule::BinPacking(packing) => self.bin_packing(packing),
            Rule::Alternative(task, options) => self.alternative(task, options),
            Rule::Table(vars, rows) => self.pairs(vars[..].try_into().ok()?, rows),
            _ => None,
        }
    }

    /// One option is present if the task is, and lends it its duration. The times are left out.
    fn alternative(&mut self, task: &Task, options: &[Task]) -> Option<()> {
        let mut surplus = Sum::default();
        for (presence, sign) in options.iter().map(|option| (option.presence, 1)).chain([(task.presence, -1)]) {
            match presence {
                Some(literal) => surplus.add_truth(self.literal(literal), sign),
                None => surplus.constant += sign,
            }
        }
        self.require_zero(surplus);
        if task.presence.is_none() {
            let least = |option: &Task| Some((option.presence?, i128::from(self.range(option.duration).0)));
            let durations: Vec<_> = options.iter().map(least).collect::<Option<_>>()?;
            let mut shortfall = self.weighted(durations);
            shortfall.add(&self.expression(&task.duration.into())?, -1);
            self.require(shortfall);
        }
        None
    }

    fn clause(&mut self, literals: impl IntoIterator<Item = Literal>) -> Option<()> {
        let mut missing = self.weighted(literals.into_iter().map(|literal| (literal, -1)));
        missing.constant += 1;
        self.require(missing);
        Some(())
    }

    fn comparison(&mut self, comparison: &Comparison, when: Option<Literal>) -> Option<()> {
        if let Some(literal) = as_literal(comparison) {
            return self.clause(when.map(|truth| !truth).into_iter().chain([literal]));
        }
        match (comparison.sign, when) {
            (Sign::NonPositive, _) => self.at_most_zero(&comparison.expr, when),
            (Sign::Zero, None) => self.expression(&comparison.expr).map(|sum| self.require_zero(sum)),
            (Sign::Zero, Some(_)) => self.zero_when(comparison.expr.clone(), when),
            (Sign::NonZero, _) => None,
        }
    }

    fn zero_when(&mut self, expr: LinearExpr, when: Option<Literal>) -> Option<()> {
        self.at_most_zero(&expr, when)?;
        self.at_most_zero(&-expr, when)
    }

    /// Under a condition, the row is eased by the expression's greatest value while the condition is false (big M).
    fn at_most_zero(&mut self, expr: &LinearExpr, when: Option<Literal>) -> Option<()> {
        let mut sum = self.expression(expr).filter(|_| !expr.overflowed)?;
        if let Some(truth) = when {
            let greatest_term = |&(var, factor): &(IntVar, i64)| {
                i128::from(factor) * i128::from(if factor > 0 { self.root.max(var) } else { self.root.min(var) })
            };
            let greatest = expr.constant + expr.terms.iter().map(greatest_term).sum::<i128>();
            if greatest <= 0 || greatest > LARGEST_SUM {
                return (greatest <= 0).then_some(());
            }
            self.program.is_faithful &= greatest == 1;
            sum.add_truth(self.literal(!truth), -greatest);
        }
        self.require(sum);
        Some(())
    }

    fn range(&self, operand: Operand) -> (i64, i64) {
        match operand {
            Operand::Variable(var) => self.root.bounds(var),
            Operand::Constant(value) => (value, value),
        }
    }

    /// The distances of the two factors from their bounds have a product of known sign (McCormick).
    fn product(&mut self, [a, b, product]: [Operand; 3]) -> Option<()> {
        let ((a_min, a_max), (b_min, b_max)) = (self.range(a), self.range(b));
        self.program.is_faithful &= a_max - a_min <= 1 || b_max - b_min <= 1;
        for (a_bound, b_bound, sign) in [(a_min, b_min, 1), (a_max, b_max, 1), (a_min, b_max, -1), (a_max, b_min, -1)] {
            let plane = LinearExpr::from(a) * b_bound + (LinearExpr::from(b) - b_bound) * a_bound;
            self.at_most_zero(&((plane - product) * sign), None)?;
        }
        Some(())
    }

    /// `result` is the greatest of `items`, once all are multiplied by `sign`.
    fn greatest(&mut self, items: &[Operand], result: Operand, sign: i64) -> Option<()> {
        self.program.is_faithful &= self.range(result).1 - self.range(result).0 <= 1;
        let signed = |operand: Operand| LinearExpr::from(operand) * sign;
        // The result is above the greatest of the items' floors by no more than all are above their own.
        let (mut excess, mut highest_floor) = (signed(result), i64::MIN);
        for &item in items {
            self.at_most_zero(&(signed(item) - signed(result)), None)?;
            let (min, max) = self.range(item);
            let floor = if sign > 0 { min } else { max.checked_neg()? };
            excess -= signed(item) - floor;
            highest_floor = highest_floor.max(floor);
        }
        self.at_most_zero(&(excess - highest_floor), None)
    }

    /// Whether there is room for a literal for each value of `vars`, and for the rows that use it.
    pub(super) fn can_encode(&self, vars: impl IntoIterator<Item = IntVar>) -> Option<()> {
        let sizes = vars.into_iter().map(|var| Some(self.root.size(var)).filter(|&size| size <= MOST_VALUES));
        self.has_room_for(sizes.sum::<Option<u64>>()? * 2 * OVERHEAD as u64).then_some(())
    }

    fn lookup(&mut self, constants: &[i64], index: IntVar, first: i64, value: Operand) -> Option<()> {
        let (root, Operand::Variable(value)) = (self.root, value) else { return Some(()) };
        self.can_encode([index])?;
        // An index whose constant lies outside the value's bounds is in no solution, so its weight is of no account.
        let (min, max) = root.bounds(value);
        let above_min = |at: i64| i128::from(constants[(at - first) as usize].clamp(min, max) - min);
        let mut sum = self.weighted(root.values(index).map(|at| (index.is(at), above_min(at))));
        sum.constant += i128::from(min);
        self.define(value, sum);
        Some(())
    }

    /// The value lies between the chosen item's bounds, and equals that item.
    fn element(&mut self, items: &[Operand], index: IntVar, first: i64, value: Operand) -> Option<()> {
        self.can_encode([index])?;
        let choices = self.root.values(index).map(|at| (index.is(at), items[(at - first) as usize])).collect_vec();
        let (min, max) = self.range(value);
        for sign in [1, -1] {
            let end = |(low, high): (i64, i64)| i128::from(if sign > 0 { low } else { high }.clamp(min, max));
            let ends = choices.iter().map(|&(is_chosen, item)| (is_chosen, sign * end(self.range(item)))).collect_vec();
            let mut gap = self.weighted(ends);
            gap.add(&self.expression(&value.into())?, -sign);
            self.require(gap);
        }
        for (is_chosen, item) in choices {
            if item.variable().is_some_and(|var| !self.root.is_fixed(var)) {
                self.zero_when(LinearExpr::from(value) - item, Some(is_chosen))?;
            }
        }
        Some(())
    }
}
