//! A SAT solver for very many small questions about one circuit, as IC3 and sweeping ask them.
//!
//! `solver` is conflict-driven clause learning over the tables of `assignment`, `clauses` and `queue`, with `analysis`
//! for its conflicts. `circuit` puts questions about an and-inverter graph to it.

mod analysis;
mod assignment;
pub(crate) mod circuit;
mod clauses;
mod gates;
mod literal;
mod queue;
pub(crate) mod solver;
#[cfg(test)]
mod tests;
