//! The questions that a model answers in one call, with the usual search.

use crate::engine::search::solutions::Solutions;
use crate::engine::search::solver::Optimum;
use crate::model::error::ModelError;
use crate::model::expr::LinearExpr;
use crate::model::problem::Model;
use crate::model::solution::Solution;
use search_support::{Budget, Count, Outcome};

impl Model {
    /// A solution, or a proof that there is none: [`solve_with`](Self::solve_with) the default [`Budget`].
    pub fn solve(&self) -> Outcome<Solution> {
        self.solve_with(&Budget::default())
    }

    /// A solution, or a proof that there is none, within `budget`.
    ///
    /// ```
    /// use csp::{Budget, Constraint, Model};
    ///
    /// let mut model = Model::new();
    /// let x = model.int_var(1..=9);
    /// model.post(Constraint::times(x, x, 49))?;
    /// assert_eq!(model.solve_with(&Budget::default().with_work_limit(100_000)).into_result()?[x], 7);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solve_with(&self, budget: &Budget) -> Outcome<Solution> {
        self.solver().solve_with(budget)
    }

    /// Every solution, each found on demand: [`solutions_with`](Self::solutions_with) the default [`Budget`].
    pub fn solutions(&self) -> Solutions {
        self.solutions_with(&Budget::default())
    }

    /// Every solution, each found on demand, within `budget`.
    ///
    /// ```
    /// use csp::{Budget, Model};
    ///
    /// let mut model = Model::new();
    /// let x = model.int_var([2, 3, 5]);
    /// let all = model.solutions_with(&Budget::default()).collect::<Result<Vec<_>, _>>()?;
    /// assert_eq!(all.iter().map(|solution| solution[x]).sum::<i64>(), 10);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn solutions_with(&self, budget: &Budget) -> Solutions {
        self.solver().solutions_with(budget)
    }

    /// The number of solutions: [`count_with`](Self::count_with) the default [`Budget`].
    pub fn count(&self) -> Count {
        self.count_with(&Budget::default())
    }

    /// The number of solutions, within `budget`.
    ///
    /// ```
    /// use csp::{Budget, Count, Model, StopReason};
    ///
    /// let mut model = Model::new();
    /// model.int_vars(30, 1..=6);
    /// let count = model.count_with(&Budget::default().with_work_limit(10_000));
    /// assert!(matches!(count, Count::Stopped { reason: StopReason::WorkLimit, .. }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_with(&self, budget: &Budget) -> Count {
        self.solver().count_with(budget)
    }

    /// A solution in which `objective` is least: [`minimize_with`](Self::minimize_with) the default [`Budget`].
    ///
    /// # Errors
    /// If the objective has a variable that the model lacks, or its value could leave `i64`.
    pub fn minimize(&self, objective: impl Into<LinearExpr>) -> Result<Optimum, ModelError> {
        self.minimize_with(objective, &Budget::default())
    }

    /// A solution in which `objective` is least, within `budget`.
    ///
    /// ```
    /// use csp::{Budget, Model};
    ///
    /// let mut model = Model::new();
    /// let [fives, twos] = [(); 2].map(|()| model.int_var(0..=20));
    /// model.post((5 * fives + 2 * twos).equals(21))?;
    /// assert_eq!(model.minimize_with(fives + twos, &Budget::default())?.into_result()?.objective, 6);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the objective has a variable that the model lacks, or its value could leave `i64`.
    pub fn minimize_with(&self, objective: impl Into<LinearExpr>, budget: &Budget) -> Result<Optimum, ModelError> {
        self.solver().minimize_with(objective, budget)
    }

    /// A solution in which `objective` is greatest: [`maximize_with`](Self::maximize_with) the default [`Budget`].
    ///
    /// # Errors
    /// If the objective has a variable that the model lacks, or its value could leave `i64`.
    pub fn maximize(&self, objective: impl Into<LinearExpr>) -> Result<Optimum, ModelError> {
        self.maximize_with(objective, &Budget::default())
    }

    /// A solution in which `objective` is greatest, within `budget`.
    ///
    /// ```
    /// use csp::{Budget, Model};
    ///
    /// let mut model = Model::new();
    /// let [fives, twos] = [(); 2].map(|()| model.int_var(0..=20));
    /// model.post((5 * fives + 2 * twos).equals(21))?;
    /// assert_eq!(model.maximize_with(fives + twos, &Budget::default())?.into_result()?.objective, 9);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the objective has a variable that the model lacks, or its value could leave `i64`.
    pub fn maximize_with(&self, objective: impl Into<LinearExpr>, budget: &Budget) -> Result<Optimum, ModelError> {
        self.solver().maximize_with(objective, budget)
    }
}
