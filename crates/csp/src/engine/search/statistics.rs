//! The effort of a search.

/// The effort of a search. It is the same in every run with the same model, options and seed.
///
/// [`Solver`](crate::Solver), [`Solutions`](crate::Solutions) and [`Improvements`](crate::Improvements) each keep their
/// own.
///
/// ```
/// let (model, _rows) = csp::queens(6);
/// let mut solver = model.solver();
/// assert_eq!(solver.count_with(&csp::Budget::default()).exact(), Some(4));
/// assert_eq!(solver.statistics().solutions, 4);
/// assert!(solver.statistics().conflicts > 0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// Each choice among k alternatives counts k - 1, even if the first is right. Textbook search chooses among a
    /// variable's values, and the others between a decision and its negation.
    pub guesses: u64,
    /// Decisions tried; in min-conflicts, moves.
    pub decisions: u64,
    /// Dead ends met.
    pub conflicts: u64,
    /// Returns to the root by the learning search.
    pub restarts: u64,
    /// Solutions found.
    pub solutions: u64,
    /// Runs of propagators.
    pub propagations: u64,
    /// Steps, in the unit of [`Budget::with_work_limit`](crate::Budget::with_work_limit).
    pub work: u64,
}

impl Statistics {
    /// Adds the effort of a pass. The work and the solutions of a search are counted over all its passes at once.
    pub(super) fn add_effort(&mut self, pass: Self) {
        self.guesses = self.guesses.saturating_add(pass.guesses);
        self.decisions += pass.decisions;
        self.conflicts += pass.conflicts;
        self.restarts += pass.restarts;
        self.propagations += pass.propagations;
    }
}
