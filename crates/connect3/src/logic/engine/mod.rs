//! The search for a valuation.

mod sat;
