//! A problem as its user states it: variables with domains, constraints, an objective, and orders to search in.

// Rustdoc lists a type's methods in the order of these modules.
pub(crate) mod mark;
pub(crate) mod problem;

pub(crate) mod automaton;
pub(crate) mod check;
pub(crate) mod constraint;
pub(crate) mod domain;
pub(crate) mod error;
pub(crate) mod expr;
pub(crate) mod logistics;
pub(crate) mod memory;
pub(crate) mod network;
pub(crate) mod objective;
pub(crate) mod order;
pub(crate) mod packing;
pub(crate) mod propagator;
pub(crate) mod queens;
pub(crate) mod rectangle;
pub(crate) mod restarts;
pub(crate) mod rule;
pub(crate) mod size;
pub(crate) mod solution;
pub(crate) mod store;
pub(crate) mod strength;
pub(crate) mod task;
pub(crate) mod validate;
pub(crate) mod variable;
