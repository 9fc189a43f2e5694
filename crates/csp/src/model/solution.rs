//! Values for all of a model's variables.

use crate::model::error::ModelError;
use crate::model::mark::ModelMark;
use crate::model::variable::{BoolVar, IntVar};
use std::fmt;
use std::ops::Index;

/// A value for every variable: `solution[x]` is an `i64`, and `solution[b]` a `bool`.
///
/// ```
/// use csp::Model;
///
/// let mut model = Model::new();
/// let (x, b) = (model.int_var(3..=3), model.bool_var());
/// model.post(b)?;
/// let solution = model.solve().into_result()?;
/// assert_eq!((solution[x], solution[b]), (3, true));
/// assert!(model.check(solution.iter())?.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Panics
/// Indexing panics on a variable that was made after solving, or by another model. [`get`](Self::get) does not.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Solution {
    /// By variable.
    pub(crate) values: Vec<i64>,
    mark: ModelMark,
}

impl Solution {
    pub(crate) fn new(values: Vec<i64>, mark: ModelMark) -> Self {
        Self { values, mark }
    }

    /// The value of `var`, if it is the model's own and the model had it when it was solved.
    pub fn get(&self, var: impl Into<IntVar>) -> Option<i64> {
        self.value(var.into()).ok().copied()
    }

    /// The values of `vars`, in their order.
    ///
    /// # Panics
    /// On a variable that was made after solving, or by another model. [`try_values`](Self::try_values) does not.
    #[track_caller]
    pub fn values(&self, vars: &[impl Into<IntVar> + Copy]) -> Vec<i64> {
        or_panic(self.try_values(vars))
    }

    /// The values of `vars`, in their order.
    ///
    /// ```
    /// let mut model = csp::Model::new();
    /// let early = model.int_var(4..=4);
    /// let solution = model.solve().into_result()?;
    /// let late = model.int_var(5..=5);
    /// assert_eq!(solution.try_values(&[early]), Ok(vec![4]));
    /// assert_eq!(solution.try_values(&[early, late]), Err(csp::ModelError::UnknownVariable(late)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// [`ModelError::UnknownVariable`] names the first that was made after solving, or by another model.
    pub fn try_values(&self, vars: &[impl Into<IntVar> + Copy]) -> Result<Vec<i64>, ModelError> {
        vars.iter().map(|&var| self.value(var.into()).copied()).collect()
    }

    /// Every variable with its value: the form in which hints, initial assignments and checks take them.
    pub fn iter(&self) -> impl Iterator<Item = (IntVar, i64)> + '_ {
        self.values.iter().enumerate().map(|(index, &value)| (IntVar::new(index), value))
    }

    fn value(&self, var: IntVar) -> Result<&i64, ModelError> {
        self.values.get(var.index()).filter(|_| self.mark.admits(var.mark)).ok_or(ModelError::UnknownVariable(var))
    }
}

#[track_caller]
fn or_panic<T>(read: Result<T, ModelError>) -> T {
    match read {
        Ok(value) => value,
        Err(error) => panic!("{error}: it was made after solving, or by another model"),
    }
}

impl Index<IntVar> for Solution {
    type Output = i64;

    #[track_caller]
    fn index(&self, var: IntVar) -> &i64 {
        or_panic(self.value(var))
    }
}

impl Index<BoolVar> for Solution {
    type Output = bool;

    #[track_caller]
    fn index(&self, var: BoolVar) -> &bool {
        if self[var.0] == 0 { &false } else { &true }
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Solution").field(&self.values).finish()
    }
}
