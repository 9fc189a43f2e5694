//! The searches, all on the same store and trail.
//!
//! A `solver` starts a `run`, which is one `pass` unless it is `widening`. A pass moves a `node` through the tree,
//! either `depth_first` or by `learning`, and asks the `brancher` for its decisions.

// Rustdoc lists a type's methods in the order of these modules.
pub(crate) mod questions;

pub(crate) mod solver;

pub(crate) mod activity;
pub(crate) mod brancher;
pub(crate) mod depth_first;
pub(crate) mod diagnosis;
pub(crate) mod learning;
pub(crate) mod min_conflicts;
pub(crate) mod node;
pub(crate) mod options;
pub(crate) mod pass;
pub(crate) mod run;
pub(crate) mod scopes;
pub(crate) mod solutions;
pub(crate) mod statistics;
pub(crate) mod tally;
pub(crate) mod textbook;
pub(crate) mod waterfall;
pub(crate) mod widening;
