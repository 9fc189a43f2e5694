//! The Berkeley Logic Interchange Format.

pub(crate) mod ports;
pub(crate) mod reader;
pub(crate) mod writer;
