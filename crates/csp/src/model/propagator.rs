//! The trait through which users add constraints with their own pruning.

use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::{IntVar, Literal};

/// A constraint with its own pruning, posted with [`Constraint::custom`](crate::Constraint::custom).
///
/// [`holds`](Self::holds) defines the constraint, and is asked whenever all its variables are fixed, so
/// [`propagate`](Self::propagate) may prune as little as it likes. The [guide](crate::guide::propagators) goes on to
/// explanations.
///
/// ```
/// use csp::{Conflict, Constraint, IntVar, Model, Propagator, Store};
///
/// /// The variable is a multiple of the number.
/// struct Multiple(IntVar, i64);
///
/// impl Propagator for Multiple {
///     fn variables(&self) -> Vec<IntVar> {
///         vec![self.0]
///     }
///
///     fn holds(&self, values: &[i64]) -> bool {
///         values[0] % self.1 == 0
///     }
///
///     fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
///         let min = store.min(self.0);
///         store.set_min(self.0, min + (-min).rem_euclid(self.1))
///     }
/// }
///
/// let mut model = Model::new();
/// let x = model.int_var(1..=1_000_000_000);
/// model.post(Constraint::custom(Multiple(x, 300_000_000)))?;
/// assert_eq!(model.count().exact(), Some(3));
/// # Ok::<(), csp::ModelError>(())
/// ```
pub trait Propagator: Send + Sync {
    /// The variables that the other methods read and prune. They must touch no others.
    fn variables(&self) -> Vec<IntVar>;

    /// Whether the constraint is true of these values, one for each of [`variables`](Self::variables).
    fn holds(&self, values: &[i64]) -> bool;

    /// Removes values that are in no solution of the constraint, or reports that it has none.
    ///
    /// It is called again after every change to one of its variables, its own changes included.
    ///
    /// # Errors
    /// [`Conflict`] if the domains hold no solution of the constraint.
    fn propagate(&self, store: &mut Store) -> Result<(), Conflict>;

    /// Gives the learning search a reason for something that [`propagate`](Self::propagate) did: literals that were
    /// true then and that, with the constraint, imply `literal`.
    ///
    /// `literal` is the one enforced or, for a bound, a weaker bound; `None` asks why a [`Conflict`] was returned.
    /// The default names the whole domain of every variable, which is always sound. Fewer and weaker literals make
    /// the search learn more. An explanation with a literal that was not true is replaced by the default.
    fn explain(&self, literal: Option<Literal>, explanation: &mut Explanation<'_>) {
        let _ = literal;
        self.variables().into_iter().for_each(|var| explanation.add_domain(var));
    }
}
