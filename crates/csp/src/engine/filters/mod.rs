//! The built-in propagators, called filters to keep them apart from the public trait. `filter` has their contract.
//!
//! A function named `blame` adds to an explanation the literals that justify a pruning or a failure.

pub(crate) mod arithmetic;
pub(crate) mod at_most_one;
pub(crate) mod backoff;
pub(crate) mod bin_packing;
pub(crate) mod circuit;
pub(crate) mod connected;
pub(crate) mod count;
pub(crate) mod cumulative;
pub(crate) mod custom;
pub(crate) mod diffn;
pub(crate) mod edge_finding;
pub(crate) mod element;
pub(crate) mod equal;
pub(crate) mod extreme;
pub(crate) mod filter;
pub(crate) mod graph;
pub(crate) mod hull;
pub(crate) mod inequality;
pub(crate) mod infinity;
pub(crate) mod inverse;
pub(crate) mod lex;
pub(crate) mod linear;
pub(crate) mod matching;
pub(crate) mod paths;
pub(crate) mod regular;
pub(crate) mod routes;
pub(crate) mod schedule;
pub(crate) mod small_matching;
pub(crate) mod subcircuit;
pub(crate) mod supports;
pub(crate) mod table;
pub(crate) mod unbounded;
