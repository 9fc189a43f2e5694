//! Gives one stage of a search a part of its budget.

use search_support::meter::Meter;

/// A part of what is left of a budget.
#[derive(Clone, Copy)]
pub(crate) struct Share {
    /// Of the time and of the work.
    pub percent: u32,
    pub most_steps: u64,
}

impl Share {
    pub const fn percent(percent: u32) -> Self {
        Self { percent, most_steps: u64::MAX }
    }

    pub const fn steps(most_steps: u64) -> Self {
        Self { percent: 100, most_steps }
    }

    /// Runs `stage` on a meter of its own, and then charges its work to `meter`.
    pub fn run<T>(self, meter: &mut Meter, stage: impl FnOnce(&mut Meter) -> T) -> T {
        let mut budget = meter.remaining();
        if let Some(time) = budget.time_limit() {
            budget = budget.with_time_limit(time / 100 * self.percent);
        }
        let part = |work: u64| (u128::from(work) * u128::from(self.percent) / 100) as u64;
        let steps = budget.work_limit().map_or(u64::MAX, part).min(self.most_steps);
        let mut inner = Meter::new(&budget.with_work_limit(steps));
        let result = stage(&mut inner);
        // If this ends the budget, the meter says so at its next use.
        let _ = meter.spend(inner.work());
        result
    }
}
