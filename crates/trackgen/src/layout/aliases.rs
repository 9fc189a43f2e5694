//! Searches that also take their budget under the bare name.

use super::engine::design::request::Design;
use super::engine::loops::request::Loops;
use super::model::layout::Layout;
use search_support::{Budget, Count, Outcome, StopReason};

impl Design {
    /// The same as [`generate_with`](Self::generate_with).
    pub fn generate(&self, budget: &Budget) -> Outcome<Vec<Layout>, Vec<Layout>> {
        self.generate_with(budget)
    }

    /// The same as [`suggest_with`](Self::suggest_with).
    pub fn suggest(&self, budget: &Budget) -> Outcome<Layout> {
        self.suggest_with(budget)
    }
}

impl Loops {
    /// The same as [`count_with`](Self::count_with).
    pub fn count(&self, budget: &Budget) -> Count {
        self.count_with(budget)
    }

    /// The same as [`layouts_with`](Self::layouts_with).
    pub fn layouts(&self, budget: &Budget) -> impl Iterator<Item = Result<Layout, StopReason>> + use<> {
        self.layouts_with(budget)
    }
}
