//! A problem as its user states it: variables with domains, and constraints.

mod automaton;
mod check;
mod constraint;
mod domain;
pub(crate) mod expr;
pub(crate) mod origin;
pub(crate) mod rule;
mod size;
mod solution;
mod validate;
mod variable;

pub use automaton::Automaton;
pub use check::Violation;
pub use constraint::{Constraint, Strength, Task};
pub use domain::Domain;
pub use expr::{Comparison, LinearExpr};
pub use solution::Solution;
pub use validate::ModelError;
pub(crate) use validate::UNBOUNDED_SCHEDULE_LIMIT;
pub use variable::{BoolVar, IntVar, Literal, Operand, Relation};

use origin::Origins;
use std::collections::BTreeMap;

/// Variables and constraints.
///
/// Solving does not change a model, so it can be solved again, extended or cloned. A clone has the variables that were
/// made before it. Those of any other model are refused; they are known by a mark that repeats every 65,535 models.
#[derive(Clone, Debug, Default)]
pub struct Model {
    pub(crate) domains: Vec<Domain>,
    pub(crate) constraints: Vec<Constraint>,
    pub(crate) names: BTreeMap<ConstraintId, String>,
    pub(crate) origins: Origins,
    /// Ascending. Their domains are all of `i64`, but they stand for any integer.
    unbounded: Vec<IntVar>,
}

/// Identifies a constraint within its model.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConstraintId(usize);

impl ConstraintId {
    /// The number of constraints posted before it.
    pub fn index(self) -> usize {
        self.0
    }
}

impl Model {
    /// The most variables that a model can have.
    pub const MAX_VARIABLES: usize = 1 << 27;

    /// A model with no variables.
    pub fn new() -> Self {
        Self::default()
    }

    /// A new variable over a range (`1..=9`) or a set (`[2, 3, 5]`). An empty domain makes the model impossible.
    ///
    /// # Panics
    /// If the model already has [`MAX_VARIABLES`](Self::MAX_VARIABLES).
    #[track_caller]
    pub fn int_var(&mut self, domain: impl Into<Domain>) -> IntVar {
        assert!(self.domains.len() < Self::MAX_VARIABLES, "{}", ModelError::TooManyVariables);
        self.domains.push(domain.into());
        self.origins.issue(self.domains.len() - 1)
    }

    /// `count` new variables, each over `domain`.
    ///
    /// # Panics
    /// Where [`try_int_vars`](Self::try_int_vars) fails.
    #[track_caller]
    pub fn int_vars(&mut self, count: usize, domain: impl Into<Domain>) -> Vec<IntVar> {
        match self.try_int_vars(count, domain) {
            Ok(vars) => vars,
            Err(error) => panic!("{error}"),
        }
    }

    /// As [`int_vars`](Self::int_vars), for a count that comes from outside.
    ///
    /// ```
    /// let mut model = csp::Model::new();
    /// assert_eq!(model.try_int_vars(usize::MAX, 1..=9), Err(csp::ModelError::TooManyVariables));
    /// assert_eq!(model.try_int_vars(3, 1..=9)?.len(), 3);
    /// # Ok::<(), csp::ModelError>(())
    /// ```
    ///
    /// # Errors
    /// [`ModelError::TooManyVariables`] if the model would pass [`MAX_VARIABLES`](Self::MAX_VARIABLES), or the system
    /// has no memory for them.
    pub fn try_int_vars(&mut self, count: usize, domain: impl Into<Domain>) -> Result<Vec<IntVar>, ModelError> {
        self.room_for(count)?;
        let domain = domain.into();
        Ok((0..count).map(|_| self.int_var(domain.clone())).collect())
    }

    pub(crate) fn room_for(&mut self, count: usize) -> Result<(), ModelError> {
        let fits = count <= Self::MAX_VARIABLES - self.domains.len() && self.domains.try_reserve(count).is_ok();
        if fits { Ok(()) } else { Err(ModelError::TooManyVariables) }
    }

    /// A new variable that stands for any integer, as MiniZinc's `var int` does.
    ///
    /// The search starts near 0 and widens. It says "impossible", "optimal" or "that is all" only with a proof that
    /// holds for all integers. If `i64` runs out first, it stops with
    /// [`StopReason::SizeBound`](crate::StopReason::SizeBound).
    ///
    /// ```
    /// use csp::{Constraint, Model, StopReason};
    ///
    /// let mut model = Model::new();
    /// let [a, square] = [(); 2].map(|()| model.unbounded_var());
    /// model.post(Constraint::times(a, a, square))?;
    /// assert_eq!(model.maximize(a)?.stop_reason(), Some(StopReason::SizeBound));
    /// model.post((square - 5 * a + 6).equals(0))?;
    /// assert_eq!(model.count().exact(), Some(2));
    /// # Ok::<(), csp::ModelError>(())
    /// ```
    ///
    /// # Panics
    /// As [`int_var`](Self::int_var) does.
    #[track_caller]
    pub fn unbounded_var(&mut self) -> IntVar {
        let var = self.int_var(i64::MIN..=i64::MAX);
        self.unbounded.push(var);
        var
    }

    pub(crate) fn is_unbounded(&self, var: IntVar) -> bool {
        self.unbounded.binary_search(&var).is_ok()
    }

    /// A new Boolean variable.
    ///
    /// # Panics
    /// As [`int_var`](Self::int_var) does.
    #[track_caller]
    pub fn bool_var(&mut self) -> BoolVar {
        BoolVar(self.int_var(0..=1))
    }

    /// `count` new Boolean variables.
    ///
    /// # Panics
    /// Where [`try_bool_vars`](Self::try_bool_vars) fails.
    #[track_caller]
    pub fn bool_vars(&mut self, count: usize) -> Vec<BoolVar> {
        self.int_vars(count, 0..=1).into_iter().map(BoolVar).collect()
    }

    /// As [`bool_vars`](Self::bool_vars), for a count that comes from outside.
    ///
    /// # Errors
    /// As for [`try_int_vars`](Self::try_int_vars).
    pub fn try_bool_vars(&mut self, count: usize) -> Result<Vec<BoolVar>, ModelError> {
        Ok(self.try_int_vars(count, 0..=1)?.into_iter().map(BoolVar).collect())
    }

    /// A new variable that always equals `expr`. It is unbounded if a variable of `expr` is.
    pub fn define(&mut self, expr: impl Into<LinearExpr>) -> Result<IntVar, ModelError> {
        let expr = expr.into().simplified();
        if expr.terms.iter().any(|&(var, _)| self.is_unbounded(var)) {
            let var = self.defined_by(i64::MIN..=i64::MAX, |var| expr.equals(var).into())?;
            self.unbounded.push(var);
            return Ok(var);
        }
        let (min, max) = self.range_of(&expr)?;
        self.defined_by(min..=max, |var| expr.equals(var).into())
    }

    /// A new Boolean variable that is true exactly when `comparison` is.
    pub fn reify(&mut self, comparison: Comparison) -> Result<BoolVar, ModelError> {
        comparison.expr.terms.iter().try_for_each(|&(var, _)| self.validate_variable(var).map(drop))?;
        self.defined_by(0..=1, |var| comparison.exactly_when(BoolVar(var))).map(BoolVar)
    }

    fn defined_by(
        &mut self,
        domain: impl Into<Domain>,
        definition: impl FnOnce(IntVar) -> Constraint,
    ) -> Result<IntVar, ModelError> {
        self.room_for(1)?;
        let var = self.int_var(domain);
        self.post(definition(var)).inspect_err(|_| self.domains.truncate(var.index()))?;
        Ok(var)
    }

    /// Requires `constraint` of every solution.
    pub fn post(&mut self, constraint: impl Into<Constraint>) -> Result<ConstraintId, ModelError> {
        let constraint = constraint.into();
        self.validate(&constraint.0)?;
        self.constraints.push(constraint);
        Ok(ConstraintId(self.constraints.len() - 1))
    }

    /// Posts a constraint with a name, for [`check`](Self::check) and [`diagnose`](Self::diagnose).
    /// Several constraints may share one.
    pub fn post_named(
        &mut self,
        name: impl Into<String>,
        constraint: impl Into<Constraint>,
    ) -> Result<ConstraintId, ModelError> {
        let id = self.post(constraint)?;
        self.names.insert(id, name.into());
        Ok(id)
    }

    /// The variables, Boolean ones too, in the order in which they were made.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = IntVar> + use<> {
        let origins = self.origins.clone();
        (0..self.domains.len()).map(move |index| origins.variable(index))
    }

    /// The domain with which `var` was made, if it is one of this model's.
    pub fn domain(&self, var: IntVar) -> Option<&Domain> {
        self.validate_variable(var).ok().map(|var| &self.domains[var.index()])
    }

    /// The constraints, in the order in which they were posted.
    pub fn constraints(&self) -> impl ExactSizeIterator<Item = (ConstraintId, &Constraint)> {
        self.constraints.iter().enumerate().map(|(index, constraint)| (ConstraintId(index), constraint))
    }

    /// The name of a constraint that has one.
    pub fn name(&self, constraint: ConstraintId) -> Option<&str> {
        self.names.get(&constraint).map(String::as_str)
    }
}
