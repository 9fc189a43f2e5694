//! The specialised solver: no explanations, only speed.

mod kernel;
pub mod lanes;
pub mod solve;
