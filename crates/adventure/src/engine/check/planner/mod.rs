//! Searches that are quick to find things, and prove nothing by failing to.

mod episode;
mod frontier;
pub(super) mod monkey;
mod novelty;
mod props;
pub(super) mod restarts;
pub(super) mod survey;
