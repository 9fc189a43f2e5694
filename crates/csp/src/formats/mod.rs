//! Readers and writers.

pub(crate) mod flatzinc;
