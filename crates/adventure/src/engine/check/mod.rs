//! The checker. `guide/checker.md` has the argument.
//!
//! `slice` first cuts the world down to what can affect an ending. Three methods then take turns on each question, since
//! each settles worlds that the others cannot: the `planner`, guided by the `relaxation`; `symbolic` sets of states; and
//! `explicit` search, with reductions where they are sound. `shortest` improves the line that is found.

mod analysis;
mod api;
mod bridge_tree;
mod census;
mod checker;
mod coverage;
mod dead_ends;
mod downfalls;
mod explicit;
mod hashing;
mod limits;
mod outcomes;
mod planner;
mod portfolio;
mod reasons;
mod relaxation;
pub(crate) mod report;
mod shortest;
mod slice;
mod store;
mod summary;
mod symbolic;
#[cfg(test)]
mod tests;
mod trim;
mod variant;
pub(crate) mod walkthrough;
mod win;
