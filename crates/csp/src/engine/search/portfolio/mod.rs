//! Several searches of one model at once, each on a thread of its own.
//!
//! A `team` starts a `worker` for each of the `roles`. They share what they find on a `board`, from which the team
//! reports to its caller.

mod board;
mod roles;
pub(crate) mod team;
mod worker;
