//! The stretches that a search runs between two looks at its budget.

use crate::allocator;
use std::time::{Duration, Instant};

/// The size of a stretch, by each measure.
#[derive(Clone, Copy, Debug, Default)]
pub struct Stretch {
    /// The work that the search charged to its budget.
    pub steps: u64,
    /// Allocations show work that was never charged, as in setting up.
    pub allocations: usize,
    /// Only ever printed, since it does not repeat.
    pub time: Duration,
}

/// Keeps the longest stretch so far.
#[derive(Debug)]
pub struct Stretches {
    pub looks: u64,
    pub work: u64,
    pub longest: Stretch,
    allocations_at_last_look: usize,
    time_of_last_look: Instant,
}

impl Stretches {
    pub fn start() -> Self {
        Self {
            looks: 0,
            work: 0,
            longest: Stretch::default(),
            allocations_at_last_look: allocator::allocations(),
            time_of_last_look: Instant::now(),
        }
    }

    /// Records a look at the budget, by a search that has done `work` steps in all.
    pub fn look(&mut self, work: u64) {
        self.looks += 1;
        // An inner search counts from 0 again, and threads report out of order, so only new ground is a stretch.
        self.longest.steps = self.longest.steps.max(work.saturating_sub(self.work));
        self.work = self.work.max(work);
        self.end_stretch();
    }

    pub fn end_stretch(&mut self) {
        let (allocations, now) = (allocator::allocations(), Instant::now());
        self.longest.allocations = self.longest.allocations.max(allocations - self.allocations_at_last_look);
        self.longest.time = self.longest.time.max(now - self.time_of_last_look);
        self.allocations_at_last_look = allocations;
        self.time_of_last_look = now;
    }
}
