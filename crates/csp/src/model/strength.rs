//! The levels of consistency of all-different.

/// How hard an all-different constraint works to prune.
///
/// Give it to [`Constraint::all_different_with`](crate::Constraint::all_different_with). It changes the effort of a
/// search, never the solutions.
///
/// ```
/// use csp::{Budget, Constraint, Model, Strength};
///
/// let mut model = Model::new();
/// // Two variables use up 1 and 2, which only matching sees before a guess.
/// let mut vars = model.int_vars(2, 1..=2);
/// vars.push(model.int_var(1..=3));
/// model.post(Constraint::all_different_with(vars, Strength::Domain))?;
/// let mut solver = model.solver();
/// assert_eq!(solver.count_with(&Budget::default()).exact(), Some(2));
/// assert_eq!(solver.statistics().conflicts, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Strength {
    /// `Value`, helped by `Domain` for as long as that keeps finding more, if all values lie within 64 of each other.
    #[default]
    Adaptive,
    /// Removes the values that other variables have taken.
    Value,
    /// Removes every value that is part of no solution of this constraint, by matching.
    Domain,
}
