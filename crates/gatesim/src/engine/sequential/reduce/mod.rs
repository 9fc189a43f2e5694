//! Smaller systems with the same runs. `reduction` says what that means, and `schedule` in which order they are sought.

mod classes;
mod correspondence;
pub(super) mod latches;
pub(super) mod reduction;
mod retiming;
pub(super) mod schedule;
