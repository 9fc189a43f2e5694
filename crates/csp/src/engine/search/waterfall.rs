//! A user's own inference methods.

use crate::model::store::history::Reason;
use crate::model::store::trail::{Conflict, Store};
use std::fmt;
use std::sync::Arc;

type Method = Arc<dyn Fn(&mut Store) -> Result<(), Conflict> + Send + Sync>;

/// Inference methods that a search runs at every node until none can do more, and undoes when it backtracks.
///
/// After any method removes a value, the search starts again from the first, so put the cheap ones first. Unlike a
/// [`Propagator`](crate::Propagator), a method is no part of the model: it may read and prune every variable, and
/// whatever it removes is taken on trust to be in no wanted solution.
///
/// ```
/// use csp::{Budget, Inference, Model, Search, Waterfall};
///
/// let mut model = Model::new();
/// let [x, y] = [(); 2].map(|()| model.int_var(1..=9));
/// model.post((x + y).equals(18))?;
/// let waterfall = Waterfall::new()
///     .then(move |store| store.set_min(x, 18 - store.max(y)))
///     .then(move |store| store.set_min(y, 18 - store.max(x)));
/// let mut solver = model.solver().with_search(Search::Backtracking(Inference::None)).with_waterfall(waterfall);
/// assert!(solver.solve_with(&Budget::default()).is_found());
/// assert_eq!(solver.statistics().guesses, 0);
/// # Ok::<(), csp::ModelError>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Waterfall {
    methods: Vec<Method>,
}

impl Waterfall {
    /// A waterfall with no methods.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a method after the others.
    pub fn then(mut self, method: impl Fn(&mut Store) -> Result<(), Conflict> + Send + Sync + 'static) -> Self {
        self.methods.push(Arc::new(method));
        self
    }

    pub(super) fn is_empty(&self) -> bool {
        self.methods.is_empty()
    }

    /// Runs methods until one changes something, and says whether one did.
    pub(super) fn step(&self, store: &mut Store) -> Result<bool, Conflict> {
        let before = store.trail.len();
        store.reason = Reason::AllDecisions;
        for method in &self.methods {
            if method(store).is_err() || store.failure.is_some() {
                return Err(store.fail(None));
            }
            if store.trail.len() > before {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

impl fmt::Debug for Waterfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Waterfall").field("methods", &self.methods.len()).finish()
    }
}
