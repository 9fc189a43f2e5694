//! The searches under their bare names. Each forwards to the twin whose name ends in `_with`.

use crate::engine::search::diagnosis::Diagnosis;
use crate::engine::search::solutions::{Improvements, Solutions};
use crate::engine::search::solver::{Optimum, Solver};
use crate::model::error::ModelError;
use crate::model::expr::LinearExpr;
use crate::model::objective::Objective;
use crate::model::problem::Model;
use crate::model::solution::Solution;
use crate::model::variable::IntVar;
use search_support::{Budget, Count, Outcome};

impl Model {
    /// The same as [`diagnose_with`](Self::diagnose_with).
    pub fn diagnose(&self, budget: &Budget) -> Diagnosis {
        self.diagnose_with(budget)
    }
}

impl Solver<'_> {
    /// The same as [`solve_with`](Self::solve_with).
    pub fn solve(&mut self, budget: &Budget) -> Outcome<Solution> {
        self.solve_with(budget)
    }

    /// The same as [`solutions_with`](Self::solutions_with).
    pub fn solutions(&self, budget: &Budget) -> Solutions {
        self.solutions_with(budget)
    }

    /// The same as [`count_with`](Self::count_with).
    pub fn count(&mut self, budget: &Budget) -> Count {
        self.count_with(budget)
    }

    /// The same as [`minimize_with`](Self::minimize_with).
    ///
    /// # Errors
    /// If the objective has an unknown variable, or could overflow.
    pub fn minimize(&mut self, objective: impl Into<LinearExpr>, budget: &Budget) -> Result<Optimum, ModelError> {
        self.minimize_with(objective, budget)
    }

    /// The same as [`maximize_with`](Self::maximize_with).
    ///
    /// # Errors
    /// If the objective has an unknown variable, or could overflow.
    pub fn maximize(&mut self, objective: impl Into<LinearExpr>, budget: &Budget) -> Result<Optimum, ModelError> {
        self.maximize_with(objective, budget)
    }

    /// The same as [`improvements_with`](Self::improvements_with).
    ///
    /// # Errors
    /// If the objective has an unknown variable, or could overflow.
    pub fn improvements(&self, objective: Objective, budget: &Budget) -> Result<Improvements, ModelError> {
        self.improvements_with(objective, budget)
    }

    /// The same as [`min_conflicts_with`](Self::min_conflicts_with).
    pub fn min_conflicts(&mut self, budget: &Budget) -> Outcome<Solution, Vec<(IntVar, i64)>> {
        self.min_conflicts_with(budget)
    }
}
