//! One engine for every technique that is a chain.

mod chain;
mod graph;
mod search;
pub mod shapes;
