//! AIGER 1.9, ASCII and binary.

pub(crate) mod reader;
pub(crate) mod sections;
pub(crate) mod writer;
