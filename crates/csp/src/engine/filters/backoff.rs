//! Runs an optional filter less often while it finds nothing.
//!
//! Each fruitless run lengthens the pause a little, and each useful one halves it. Skipping a run loses only pruning,
//! never a failure at a leaf. The pause counts calls and not time, so a search repeats exactly.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::model::store::trail::Store;
use crate::model::variable::IntVar;

const LONGEST_PAUSE: u32 = 63;

/// The filter must explain its changes at once, and its constraint must be enforced by something else too.
pub(crate) struct Backoff<F> {
    filter: F,
    /// Calls skipped after the next fruitless run, in eighths, and calls left to skip now.
    pause: u32,
    resting: u32,
}

impl<F> Backoff<F> {
    pub fn new(filter: F) -> Self {
        Self { filter, pause: 0, resting: 0 }
    }
}

impl<F: Filter> Filter for Backoff<F> {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.filter.subscribe(to);
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        if self.resting > 0 {
            self.resting -= 1;
            return Ok(Status::Settled);
        }
        let before = store.trail.len();
        let result = self.filter.run(store);
        if result.is_err() || store.trail.len() > before {
            self.pause /= 2;
        } else {
            self.pause = (self.pause + 1).min(8 * LONGEST_PAUSE);
            self.resting = self.pause / 8;
        }
        result
    }

    fn cost(&self) -> usize {
        self.filter.cost()
    }
}
