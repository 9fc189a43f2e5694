//! Requests for layouts, and the heuristic search that meets them.
//!
//! From the top down: `generate` and `suggest` answer a `request`, unless it has an `obstacle`. Their `search` makes
//! one `attempt` after another, and keeps the best on a `shortlist`. An attempt changes a `draft` by `edits` and
//! `junctions`, and gives each result a `score`. An edit joins loose ends with a `link`, out of a `table`.

mod attempt;
mod draft;
mod edits;
pub(crate) mod generate;
mod junctions;
mod link;
pub(crate) mod obstacle;
pub(crate) mod request;
mod score;
mod search;
mod shortlist;
mod suggest;
mod table;
