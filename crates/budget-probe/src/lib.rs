//! Measures whether a search keeps to its budget. Each library's limits test runs its searches through it.
//!
//! It replaces the allocator and counts for the whole process, threads included. So those tests are a program of their
//! own, and each begins with [`Probe::exclusive`], before it builds its input.
//!
//! ```
//! use budget_probe::{MIB, Probe};
//! use search_support::{Budget, StopReason, meter::Meter};
//!
//! fn hoard(budget: &Budget) -> Result<(), StopReason> {
//!     let (mut meter, mut pages) = (Meter::new(budget), Vec::new());
//!     loop {
//!         meter.spend(1)?;
//!         meter.check_memory((pages.len() + 1) * 4096)?;
//!         pages.push(vec![0u8; 4096]);
//!     }
//! }
//!
//! let probe = Probe::exclusive();
//! let reading = probe.run("hoarding", 4 * MIB, 1_000_000, hoard);
//! assert_eq!(reading.result, Err(StopReason::MemoryLimit));
//! ```
//!
//! No clock decides a test. A stretch between two looks at the budget is measured in the steps charged and in the
//! allocations made. A loop that does neither shows only in the time that `--nocapture` prints; once it is made to
//! charge its work, an assertion on [`Reading::work`] keeps it so.

mod allocator;
mod stretches;

use search_support::Budget;
use std::ops::ControlFlow;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use stretches::{Stretch, Stretches};

/// A mebibyte, in bytes.
pub const MIB: usize = 1 << 20;

/// The most steps between two looks. A step that is charged in bulk takes some tens of nanoseconds.
const MAX_STEPS: u64 = 1 << 21;
/// The most allocations between two looks.
const MAX_ALLOCATIONS: usize = 1 << 19;

/// The right to measure. While one test holds it, the others wait.
#[derive(Debug)]
pub struct Probe {
    _turn: MutexGuard<'static, ()>,
}

/// What a search returned, and what it used.
#[derive(Debug)]
pub struct Reading<T> {
    /// What the search returned.
    pub result: T,
    /// The most bytes that it held at once.
    pub peak: usize,
    /// The steps that it had charged when it last looked at its budget.
    pub work: u64,
    /// How often it looked at its budget.
    pub looks: u64,
}

impl Probe {
    /// Waits until no other test is measuring.
    pub fn exclusive() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        Self { _turn: TURN.lock().unwrap_or_else(PoisonError::into_inner) }
    }

    /// Runs `search` with a budget of `memory_limit` bytes and `work_limit` steps.
    ///
    /// # Panics
    /// If it holds more than the memory limit and a quarter, or runs long between two looks at the budget.
    #[track_caller]
    pub fn run<T>(
        &self,
        name: &str,
        memory_limit: usize,
        work_limit: u64,
        search: impl FnOnce(&Budget) -> T,
    ) -> Reading<T> {
        let stretches = Arc::new(Mutex::new(Stretches::start()));
        let observed = Arc::clone(&stretches);
        let limits = Budget::default().with_memory_limit(memory_limit).with_work_limit(work_limit);
        let budget = limits.with_progress(move |progress| {
            observed.lock().unwrap().look(progress.work);
            ControlFlow::Continue(())
        });

        let (result, peak) = allocator::with_peak(|| search(&budget));

        let mut stretches = stretches.lock().unwrap();
        stretches.end_stretch();
        let Stretches { looks, work, longest: Stretch { steps, allocations, time }, .. } = *stretches;
        println!(
            "{name}: {peak} of {memory_limit} bytes, {work} steps, {looks} looks; \
             longest stretch {steps} steps, {allocations} allocations, {time:.0?}"
        );
        assert!(peak <= memory_limit + memory_limit / 4, "{name} held {peak} bytes under a limit of {memory_limit}");
        assert!(steps <= MAX_STEPS, "{name} took {steps} steps between two looks at its budget");
        assert!(allocations <= MAX_ALLOCATIONS, "{name} allocated {allocations} times between two looks at its budget");
        Reading { result, peak, work, looks }
    }
}

#[cfg(test)]
mod tests {
    use super::{MIB, Probe};
    use search_support::meter::Meter;
    use std::hint::black_box;

    #[test]
    #[should_panic(expected = "bytes under a limit")]
    fn memory_that_was_freed_again_still_counts() {
        Probe::exclusive().run("a spike", MIB, 1, |_| black_box(vec![0u8; 2 * MIB]).len());
    }

    #[test]
    #[should_panic(expected = "steps between two looks")]
    fn work_that_is_charged_in_one_lump_is_caught() {
        Probe::exclusive().run("a lump", MIB, u64::MAX, |budget| Meter::new(budget).spend(1 << 30));
    }

    #[test]
    #[should_panic(expected = "times between two looks")]
    fn a_set_up_that_never_looks_is_caught() {
        Probe::exclusive().run("a set-up", MIB, 1, |_| (0..1 << 20).for_each(|n| drop(black_box(Box::new(n)))));
    }
}
