//! Requests for layouts, and the heuristic search that meets them.
//!
//! From the top down: `generate` and `suggest` answer a `request`, unless it has an `obstacle`. Their `search` makes
//! one `attempt` after another, and keeps the best on a `shortlist`. An attempt changes a `draft` by `edits`,
//! `junctions` and `sidings`, or starts from an `eight`, and gives each result a `score`. An edit joins loose ends with a
//! `link`, out of a `table`, and keeps to the free `space` of a room.

mod attempt;
mod draft;
mod edits;
mod eight;
pub(crate) mod generate;
mod junctions;
mod link;
pub(crate) mod obstacle;
pub(crate) mod request;
mod score;
mod search;
mod shortlist;
mod sidings;
mod space;
mod suggest;
mod table;
