//! The searches under their bare names. Each is the same as its twin whose name ends in `_with`.

use crate::engine::countdown::census::{Census, census_with};
use crate::engine::generate::generator::Generator;
use crate::engine::generate::tasks::Tasks;
use crate::engine::one_call::fewest_copies_with;
use crate::engine::solutions::Solutions;
use crate::engine::solver::Solver;
use crate::model::equivalence::Equivalence;
use crate::model::expr::Expr;
use crate::model::number::Number;
use crate::model::puzzle::Puzzle;
use crate::model::rating::Rating;
use crate::model::rules::Rules;
use search_support::{Budget, Outcome};
use std::ops::RangeInclusive;

type Answers = Vec<(Number, Expr)>;

/// The same as [`census_with`].
pub fn census(budget: &Budget) -> Outcome<Census, Census> {
    census_with(budget)
}

/// The same as [`fewest_copies_with`].
pub fn fewest_copies(
    rules: Rules,
    number: impl Into<Number>,
    target: impl Into<Number>,
    budget: &Budget,
) -> Outcome<(usize, Expr), usize> {
    fewest_copies_with(rules, number, target, budget)
}

impl Puzzle {
    /// The same as [`solve_with`](Self::solve_with).
    pub fn solve(&self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr> {
        self.solve_with(target, budget)
    }

    /// The same as [`simplest_with`](Self::simplest_with).
    pub fn simplest(&self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        self.simplest_with(target, budget)
    }

    /// The same as [`nearest_with`](Self::nearest_with).
    pub fn nearest(&self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        self.nearest_with(target, budget)
    }

    /// The same as [`reachable_with`](Self::reachable_with).
    pub fn reachable(&self, budget: &Budget) -> Outcome<Vec<Number>, Vec<Number>> {
        self.reachable_with(budget)
    }

    /// The same as [`rating_with`](Self::rating_with).
    pub fn rating(&self, target: impl Into<Number>, budget: &Budget) -> Outcome<Rating> {
        self.rating_with(target, budget)
    }

    /// The same as [`solve_range_with`](Self::solve_range_with).
    pub fn solve_range(&self, targets: RangeInclusive<i64>, budget: &Budget) -> Outcome<Answers, Answers> {
        self.solve_range_with(targets, budget)
    }

    /// The same as [`solutions_with`](Self::solutions_with).
    pub fn solutions(&self, target: impl Into<Number>, equivalence: Equivalence, budget: &Budget) -> Solutions {
        self.solutions_with(target, equivalence, budget)
    }
}

impl Solver {
    /// The same as [`solve_with`](Self::solve_with).
    pub fn solve(&mut self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr> {
        self.solve_with(target, budget)
    }

    /// The same as [`simplest_with`](Self::simplest_with).
    pub fn simplest(&mut self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        self.simplest_with(target, budget)
    }

    /// The same as [`nearest_with`](Self::nearest_with).
    pub fn nearest(&mut self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        self.nearest_with(target, budget)
    }

    /// The same as [`reachable_with`](Self::reachable_with).
    pub fn reachable(&mut self, budget: &Budget) -> Outcome<Vec<Number>, Vec<Number>> {
        self.reachable_with(budget)
    }

    /// The same as [`rating_with`](Self::rating_with).
    pub fn rating(&mut self, target: impl Into<Number>, budget: &Budget) -> Outcome<Rating> {
        self.rating_with(target, budget)
    }
}

impl Generator {
    /// The same as [`tasks_with`](Self::tasks_with).
    pub fn tasks(&self, budget: &Budget) -> Tasks {
        self.tasks_with(budget)
    }
}
