//! What a circuit is, and what it computes. Nothing here knows a file format or a search.

pub(crate) mod aig;
pub(crate) mod builder;
pub(crate) mod bus;
pub(crate) mod cuts;
pub(crate) mod draft;
pub(crate) mod fault;
pub(crate) mod gate;
pub(crate) mod graph;
pub(crate) mod interface;
pub(crate) mod ledger;
pub(crate) mod logic;
pub(crate) mod lower;
pub(crate) mod namer;
pub(crate) mod netlist;
pub(crate) mod signals;
pub(crate) mod validate;
pub(crate) mod values;
pub(crate) mod vector;
pub(crate) mod verdict;
pub(crate) mod view;
