//! The delete relaxation of classical planning: what could happen if nothing that became true were ever lost.
//!
//! `actions` and `facts` translate a world into the AND/OR graph of `graph`, and `relaxed` asks it the questions.

mod actions;
mod builder;
mod facts;
mod graph;
pub(super) mod relaxed;
mod sites;
