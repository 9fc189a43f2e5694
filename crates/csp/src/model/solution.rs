//! Values for all of a model's variables.

use super::origin::Origins;
use super::{BoolVar, IntVar, ModelError};
use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Index;

/// A value for every variable: `solution[x]` is an `i64`, and `solution[b]` a `bool`.
///
/// Solutions are compared and hashed by their values alone.
///
/// # Panics
/// Indexing panics on a variable that was made after solving, or by another model. [`get`](Self::get) does not.
#[derive(Clone)]
pub struct Solution {
    /// By variable.
    pub(crate) values: Vec<i64>,
    origins: Origins,
}

impl Solution {
    pub(crate) fn new(values: Vec<i64>, origins: &Origins) -> Self {
        Self { values, origins: origins.clone() }
    }

    /// The value of `var`, if the model had it when it was solved.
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
    /// let solution = model.solve().found().expect("there is no constraint");
    /// let late = model.int_var(5..=5);
    /// assert_eq!(solution.try_values(&[early]), Ok(vec![4]));
    /// assert_eq!(solution.try_values(&[early, late]), Err(csp::ModelError::UnknownVariable(late)));
    /// ```
    ///
    /// # Errors
    /// [`ModelError::UnknownVariable`] names the first that was made after solving, or by another model.
    pub fn try_values(&self, vars: &[impl Into<IntVar> + Copy]) -> Result<Vec<i64>, ModelError> {
        vars.iter().map(|&var| self.value(var.into()).copied()).collect()
    }

    /// Every variable with its value: the form in which hints, initial assignments and checks take them.
    ///
    /// These variables stand for positions, so they also suit a model that was built again in the same order.
    pub fn iter(&self) -> impl Iterator<Item = (IntVar, i64)> + '_ {
        self.values.iter().enumerate().map(|(index, &value)| (IntVar::new(index), value))
    }

    fn value(&self, var: IntVar) -> Result<&i64, ModelError> {
        if self.origins.recognises(var, self.values.len()) {
            Ok(&self.values[var.index()])
        } else {
            Err(ModelError::UnknownVariable(var))
        }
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

impl PartialEq for Solution {
    fn eq(&self, other: &Self) -> bool {
        self.values == other.values
    }
}

impl Eq for Solution {}

impl PartialOrd for Solution {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Solution {
    fn cmp(&self, other: &Self) -> Ordering {
        self.values.cmp(&other.values)
    }
}

impl Hash for Solution {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.values.hash(state);
    }
}
