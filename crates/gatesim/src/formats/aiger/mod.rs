//! AIGER 1.9, ASCII and binary.

pub(crate) mod reader;
pub(crate) mod sections;
mod witness;
pub(crate) mod writer;
