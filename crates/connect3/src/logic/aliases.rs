//! The searches that also take a budget under their bare names.

use crate::logic::model::formula::{Formula, Valuation};
use search_support::{Budget, Outcome};

impl Formula {
    /// The same as [`satisfy_with`](Self::satisfy_with).
    pub fn satisfy(&self, budget: &Budget) -> Outcome<Valuation> {
        self.satisfy_with(budget)
    }

    /// The same as [`counterexample_with`](Self::counterexample_with).
    pub fn counterexample(&self, conclusion: &Self, budget: &Budget) -> Outcome<Valuation> {
        self.counterexample_with(conclusion, budget)
    }
}
