//! Hill climbing and simulated annealing, whose moves change single tiles.

mod draft;
mod moves;
pub(crate) mod search;
