//! A SAT solver for very many small questions about one circuit, as IC3 and sweeping ask them.
//!
//! `solver` is conflict-driven clause learning over the tables of `assignment` and `clauses`, with `analysis` for its
//! conflicts, and `queue` and `ranking` for its decisions. `circuit` puts questions about an and-inverter graph to it,
//! in the clauses of `gates`.

mod analysis;
mod assignment;
pub(crate) mod circuit;
mod clauses;
mod gates;
mod literal;
mod queue;
mod ranking;
pub(crate) mod solver;
#[cfg(test)]
mod tests;
