//! Second names of the searches that take a budget.

use crate::tiles::engine::constraints::search::Tracks;
use crate::tiles::engine::design::Design;
use crate::tiles::engine::snapshot::Snapshot;
use crate::tiles::model::track::Track;
use search_support::{Budget, Count, Outcome};

impl Design {
    /// The same as [`generate_with`](Self::generate_with).
    pub fn generate(&self, budget: &Budget) -> Outcome<Track, Option<Track>> {
        self.generate_with(budget)
    }

    /// The same as [`generate_watched_with`](Self::generate_watched_with).
    pub fn generate_watched(&self, budget: &Budget, watch: impl FnMut(Snapshot<'_>)) -> Outcome<Track, Option<Track>> {
        self.generate_watched_with(watch, budget)
    }

    /// The same as [`tracks_with`](Self::tracks_with).
    pub fn tracks(&self, budget: &Budget) -> Tracks {
        self.tracks_with(budget)
    }

    /// The same as [`count_with`](Self::count_with).
    pub fn count(&self, budget: &Budget) -> Count {
        self.count_with(budget)
    }

    /// The same as [`count_without_loose_ends_with`](Self::count_without_loose_ends_with).
    pub fn count_without_loose_ends(&self, budget: &Budget) -> Count {
        self.count_without_loose_ends_with(budget)
    }
}
