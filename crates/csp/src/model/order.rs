//! The orders in which a search may take variables and values.

use crate::model::store::domains::Domains;
use crate::model::variable::IntVar;
use std::fmt;
use std::sync::Arc;

/// Which variable a search decides next. Ties go to the first.
///
/// Give it to [`Solver::with_variable_order`](crate::Solver::with_variable_order), or for some variables to
/// [`Solver::with_branching`](crate::Solver::with_branching).
///
/// ```
/// use csp::{Budget, Model, VariableOrder};
///
/// let mut model = Model::new();
/// let (wide, narrow) = (model.int_var(1..=9), model.int_var(1..=2));
/// model.post(wide.differs_from(narrow))?;
/// let mut solver = model.solver().with_variable_order(VariableOrder::SmallestDomain);
/// assert_eq!(solver.solve_with(&Budget::default()).into_result()?.values(&[wide, narrow]), [2, 1]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum VariableOrder {
    /// The first that is still open.
    First,
    /// The one with the fewest values: minimum remaining values (MRV), or first-fail.
    SmallestDomain,
    /// The one with the most values.
    LargestDomain,
    /// The one with the most open variables in its constraints, counted once for each constraint.
    Degree,
    /// The one with the fewest values, and of those the one of greatest degree.
    SmallestDomainThenDegree,
    /// The one with the least value.
    SmallestMin,
    /// The one with the greatest value.
    LargestMax,
    /// The one with the widest gap between its two least values.
    MaxRegret,
    /// The one with the fewest values for the number of conflicts that it was in (dom/wdeg).
    WeightedDegree,
    /// Any, by the solver's seed.
    Random,
    /// Made by [`VariableOrder::custom`].
    Custom(CustomVariableOrder),
}

impl VariableOrder {
    /// Your own order. `choose` is given the open variables, at least one, and returns one of them; any other answer
    /// counts as the first.
    ///
    /// ```
    /// use csp::{Budget, Constraint, Model, VariableOrder};
    ///
    /// let mut model = Model::new();
    /// let vars = model.int_vars(3, 1..=3);
    /// model.post(Constraint::all_different(vars.clone()))?;
    /// let last_first = VariableOrder::custom(|_domains, open| open[open.len() - 1]);
    /// let solution = model.solver().with_variable_order(last_first).solve_with(&Budget::default());
    /// assert_eq!(solution.into_result()?.values(&vars), [3, 2, 1]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn custom(choose: impl Fn(&Domains, &[IntVar]) -> IntVar + Send + Sync + 'static) -> Self {
        Self::Custom(CustomVariableOrder(Arc::new(choose)))
    }
}

/// Which values of the chosen variable a search tries first.
///
/// Give it to [`Solver::with_value_order`](crate::Solver::with_value_order), or for some variables to
/// [`Solver::with_branching`](crate::Solver::with_branching).
///
/// ```
/// use csp::{Budget, Model, ValueOrder};
///
/// let mut model = Model::new();
/// let x = model.int_var([1, 2, 50]);
/// let mut solver = model.solver().with_value_order(ValueOrder::Median);
/// assert_eq!(solver.solve_with(&Budget::default()).into_result()?[x], 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum ValueOrder {
    /// The least.
    #[default]
    Ascending,
    /// The greatest.
    Descending,
    /// The middle one of those left.
    Median,
    /// The one nearest the middle of the bounds.
    Middle,
    /// The lower half of the range; in textbook search, the least.
    LowerHalf,
    /// The upper half of the range; in textbook search, the greatest.
    UpperHalf,
    /// The one that makes the search's inference remove the fewest values. Only the least 256 are compared.
    LeastConstraining,
    /// Any, by the solver's seed.
    Random,
    /// Made by [`ValueOrder::custom`].
    Custom(CustomValueOrder),
}

impl ValueOrder {
    /// Your own order. `choose` returns a value that the variable can still take; any other answer counts as the least.
    ///
    /// ```
    /// use csp::{Budget, Model, ValueOrder};
    ///
    /// let mut model = Model::new();
    /// let x = model.int_var(1..=4);
    /// let even_first = ValueOrder::custom(|domains, var| domains.values(var).min_by_key(|v| v % 2).unwrap_or(0));
    /// let solutions = model.solver().with_value_order(even_first).solutions_with(&Budget::default());
    /// let values = solutions.map(|solution| Ok(solution?[x])).collect::<Result<Vec<_>, csp::StopReason>>()?;
    /// assert_eq!(values, [2, 4, 1, 3]);
    /// # Ok::<(), csp::StopReason>(())
    /// ```
    pub fn custom(choose: impl Fn(&Domains, IntVar) -> i64 + Send + Sync + 'static) -> Self {
        Self::Custom(CustomValueOrder(Arc::new(choose)))
    }
}

type ChooseVariable = dyn Fn(&Domains, &[IntVar]) -> IntVar + Send + Sync;
type ChooseValue = dyn Fn(&Domains, IntVar) -> i64 + Send + Sync;

/// The function inside [`VariableOrder::Custom`].
#[derive(Clone)]
pub struct CustomVariableOrder(pub(crate) Arc<ChooseVariable>);

/// The function inside [`ValueOrder::Custom`].
#[derive(Clone)]
pub struct CustomValueOrder(pub(crate) Arc<ChooseValue>);

impl fmt::Debug for CustomVariableOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}

impl fmt::Debug for CustomValueOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("..")
    }
}
