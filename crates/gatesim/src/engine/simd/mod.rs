//! Bit-parallel simulation.
//!
//! `mapping` covers an AIG with operations of up to three inputs, `program` orders them and gives them slots, and
//! `kernel` runs them on a block of vectors at a time.

pub(crate) mod block;
pub(crate) mod compiled;
pub(crate) mod kernel;
pub(crate) mod mapping;
pub(crate) mod noise;
pub(crate) mod program;
pub(crate) mod random;
pub(crate) mod scan;
