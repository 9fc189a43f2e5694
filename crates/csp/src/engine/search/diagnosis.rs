//! Finds which named constraints make a model impossible.
//!
//! It deletes runs of names, and keeps a deletion if the rest still conflict.
//!
//! Invariant: the names that are kept conflict, so a stop still has an answer. The last round tries each name alone,
//! which makes the set minimal, though not always the smallest.

use crate::engine::search::options::Options;
use crate::engine::search::pass::Goal;
use crate::engine::search::run::Run;
use crate::engine::search::solutions::Solutions;
use crate::model::problem::Model;
use crate::model::solution::Solution;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use search_support::meter::Meter;
use search_support::{Budget, StopReason};

/// A name's place in the lists and the set of those that are kept.
const BYTES_PER_NAME: usize = 96;

/// Why a model has no solution, if it has none.
///
/// [`Model::diagnose_with`] gives one, and shows an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Diagnosis {
    /// Nothing is wrong.
    Solvable(Solution),
    /// The constraints with these names cannot hold together, though they can if any one name is left out. Domains and
    /// unnamed constraints always apply; if they alone are impossible, the list is empty.
    Conflict(Vec<String>),
    /// The search ended early.
    Stopped {
        /// The limit that was reached.
        reason: StopReason,
        /// Names that conflict but may not all be needed, if the model was proved impossible.
        partial: Option<Vec<String>>,
    },
}

impl Model {
    /// Looks for a small set of names whose constraints conflict.
    ///
    /// ```
    /// let mut model = csp::Model::new();
    /// let hour = model.int_var(0..24);
    /// model.post_named("Ann leaves at noon", hour.less_than(12))?;
    /// model.post_named("not at lunch", hour.differs_from(13))?;
    /// model.post_named("Bo arrives at two", hour.at_least(14))?;
    /// let names = vec!["Ann leaves at noon".to_owned(), "Bo arrives at two".to_owned()];
    /// assert_eq!(model.diagnose_with(&csp::Budget::default()), csp::Diagnosis::Conflict(names));
    /// # Ok::<(), csp::ModelError>(())
    /// ```
    pub fn diagnose_with(&self, budget: &Budget) -> Diagnosis {
        let mut meter = Meter::new(budget);
        if let Err(reason) = meter.check_memory(self.names.len() * BYTES_PER_NAME) {
            return Diagnosis::Stopped { reason, partial: None };
        }
        let mut names = self.names.values().map(String::as_str).unique().collect_vec();
        let owned = |names: Vec<&str>| names.into_iter().map(String::from).collect();
        match self.solve_keeping(&names, &mut meter) {
            Ok(None) => {}
            Ok(Some(solution)) => return Diagnosis::Solvable(solution),
            Err(reason) => return Diagnosis::Stopped { reason, partial: None },
        }
        // Drops ever shorter runs of names, so a few culprits among n names take some multiple of log n searches.
        let mut run = names.len();
        while run > 0 {
            let mut start = 0;
            while start < names.len() {
                let rest = [&names[..start], &names[names.len().min(start + run)..]].concat();
                match self.solve_keeping(&rest, &mut meter) {
                    Ok(Some(_)) => start += run,
                    Ok(None) => names = rest,
                    Err(reason) => return Diagnosis::Stopped { reason, partial: Some(owned(names)) },
                }
            }
            run /= 2;
        }
        Diagnosis::Conflict(owned(names))
    }

    /// Solves the model without the named constraints that are not among `names`.
    fn solve_keeping(&self, names: &[&str], meter: &mut Meter) -> Result<Option<Solution>, StopReason> {
        let names: FxHashSet<_> = names.iter().copied().collect();
        let mut options = Options { held: self.names.len() * BYTES_PER_NAME, ..Options::default() };
        let is_kept = |id| self.name(id).is_none_or(|name| names.contains(name));
        meter.spend(1 + self.names.len() as u64 / 4)?;
        let relaxed = self.working_copy(is_kept, &mut options.held, meter)?;
        meter.poll()?;
        Solutions(Run::new(&relaxed, &options, Goal::One, meter.fork())).next().transpose()
    }
}
