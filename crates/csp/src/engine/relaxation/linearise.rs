//! Writes each constraint as linear rows that all its solutions satisfy.
//!
//! Constraints on values, such as all-different, are written over value literals, which gives an assignment its own
//! polytope. A constraint may always be left out: the filters enforce it anyway.
//!
//! Source: Refalo, *Linear formulation of constraint programming models and hybrid solvers* (2000).

use crate::engine::presolve::aliases::{Aliases, as_literal};
use crate::engine::presolve::effort::Effort;
use crate::engine::relaxation::program::{LARGEST_SUM, OVERHEAD, Program, Successor, Sum, Tour};
use crate::engine::relaxation::views::Views;
use crate::model::expr::{Comparison, Guard, LinearExpr, Sign};
use crate::model::problem::Model;
use crate::model::rule::{Operation, Rule, Successors};
use crate::model::store::domains::Domains;
use crate::model::variable::{IntVar, Literal, Operand};
use itertools::Itertools;
use search_support::StopReason;

/// A variable with more values gets no literal for each.
const MOST_VALUES: u64 = 1024;
const STEPS_PER_TERM: usize = 16;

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
    let is_lookup = |rule: &&Rule| matches!(rule, Rule::Lookup { .. });
    // Lookups come first, so that their values are substituted in all the rest.
    for rule in rules().filter(is_lookup).chain(rules().filter(|rule| !is_lookup(rule))) {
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
            Rule::Member(_, _, Guard::Always) => Some(()),
            &Rule::Arithmetic(Operation::Times, operands) => self.product(operands),
            &Rule::Abs([signed, magnitude]) => {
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
            _ => None,
        }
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
    fn can_encode(&self, vars: impl IntoIterator<Item = IntVar>) -> Option<()> {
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

    /// Each value is taken at most once, and exactly once if there are none to spare.
    fn all_different(&mut self, terms: &[(IntVar, i64)]) -> Option<()> {
        let root = self.root;
        self.can_encode(terms.iter().map(|&(var, _)| var))?;
        let takers =
            |&(var, offset): &(IntVar, i64)| root.values(var).map(move |value| (value + offset, var.is(value)));
        let takers = terms.iter().flat_map(takers).sorted().collect_vec();
        let by_value = || takers.chunk_by(|a, b| a.0 == b.0);
        let is_permutation = by_value().count() <= terms.len();
        for rivals in by_value() {
            let mut taken = self.count(rivals.iter().map(|&(_, literal)| literal));
            taken.constant -= 1;
            if is_permutation { self.require_zero(taken) } else { self.require(taken) }
        }
        Some(())
    }

    fn permutation(&mut self, successors: &Successors) -> Option<()> {
        self.all_different(&successors.vars.iter().map(|&var| (var, 0)).collect_vec())
    }

    fn inverse(&mut self, [forward, backward]: &[Successors; 2]) -> Option<()> {
        let root = self.root;
        self.permutation(forward)?;
        self.permutation(backward)?;
        self.can_encode(forward.vars.iter().copied())?;
        for (&var, name) in forward.vars.iter().zip(backward.first..) {
            for value in root.values(var) {
                let partner = backward.vars[(value - forward.first) as usize];
                let difference = self.weighted([(var.is(value), 1), (partner.is(name), -1)]);
                self.require_zero(difference);
            }
        }
        Some(())
    }

    fn circuit(&mut self, successors: &Successors) -> Option<()> {
        let root = self.root;
        self.permutation(successors)?;
        let mut tour = Tour { successors: Vec::new() };
        for &var in &successors.vars {
            let edge = |value: i64| Successor {
                node: (value - successors.first) as usize,
                is_taken: self.literal(var.is(value)),
            };
            tour.successors.push(root.values(var).map(edge).collect());
        }
        self.program.tours.push(tour);
        Some(())
    }

    fn cardinality(&mut self, vars: &[IntVar], counts: &[(i64, Operand)]) -> Option<()> {
        for &(value, count) in counts {
            self.has_room_for((2 * OVERHEAD * vars.len()) as u64).then_some(())?;
            let mut difference = self.count(vars.iter().map(|var| var.is(value)));
            difference.add(&self.expression(&count.into())?, -1);
            self.require_zero(difference);
        }
        Some(())
    }
}
