//! The specialised solver: no explanations, only speed.

mod bands;
mod kernel;
pub mod lanes;
pub mod solve;
