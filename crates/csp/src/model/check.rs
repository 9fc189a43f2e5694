//! Checks an assignment against a model, without any search.

use crate::model::error::ModelError;
use crate::model::problem::{ConstraintId, Model};
use crate::model::variable::IntVar;
use std::fmt;

/// One way in which an assignment fails to be a solution.
///
/// [`Model::check`] lists them.
///
/// ```
/// use csp::{Model, Violation};
///
/// let mut model = Model::new();
/// let x = model.int_var(1..=9);
/// assert_eq!(model.check([(x, 10)])?, [Violation::OutsideDomain(x, 10)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Violation {
    /// The variable was given no value. Its constraints are not checked.
    Unassigned(IntVar),
    /// The value is not in the variable's domain. Its constraints are not checked.
    OutsideDomain(IntVar, i64),
    /// A constraint is false.
    #[non_exhaustive]
    Broken {
        /// What [`Model::post`] returned for it.
        constraint: ConstraintId,
        /// Its name, if it was posted with one.
        name: Option<String>,
    },
}

impl fmt::Display for Violation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unassigned(var) => write!(f, "{var} has no value"),
            Self::OutsideDomain(var, value) => write!(f, "{value} is not in the domain of {var}"),
            Self::Broken { name: Some(name), .. } => write!(f, "\"{name}\" is broken"),
            Self::Broken { constraint, .. } => write!(f, "constraint {} is broken", constraint.index()),
        }
    }
}

impl Model {
    /// Everything that keeps `assignment` from being a solution. Of two values for a variable, the later counts.
    ///
    /// ```
    /// let mut model = csp::Model::new();
    /// let [start, end] = [(); 2].map(|()| model.int_var(9..=17));
    /// model.post_named("lasts two hours", (start + 2).at_most(end))?;
    /// let broken = model.check([(start, 12), (end, 13)])?;
    /// assert_eq!(broken[0].to_string(), "\"lasts two hours\" is broken");
    /// # Ok::<(), csp::ModelError>(())
    /// ```
    ///
    /// # Errors
    /// [`ModelError::UnknownVariable`] if `assignment` has a variable that the model lacks.
    pub fn check(
        &self,
        assignment: impl IntoIterator<Item = (impl Into<IntVar>, i64)>,
    ) -> Result<Vec<Violation>, ModelError> {
        let mut values = vec![0; self.domains.len()];
        let mut faults: Vec<_> = self.variables().map(|var| Some(Violation::Unassigned(var))).collect();
        for (var, value) in assignment {
            let var = self.validate_variable(var.into())?;
            let index = var.index();
            values[index] = value;
            faults[index] = (!self.domains[index].contains(value)).then_some(Violation::OutsideDomain(var, value));
        }
        let broken: Vec<_> = (self.constraints())
            .filter(|(_, constraint)| constraint.variables().iter().all(|var| faults[var.index()].is_none()))
            .filter(|(_, constraint)| !constraint.0.holds(&values))
            .map(|(id, _)| Violation::Broken { constraint: id, name: self.name(id).map(String::from) })
            .collect();
        Ok(faults.into_iter().flatten().chain(broken).collect())
    }
}
