//! The searches: a general one, two quicker ones for common questions, and the generator.

mod beam;
mod catalogue;
pub(crate) mod countdown;
mod enumeration;
pub(crate) mod generate;
mod limits;
pub(crate) mod one_call;
mod questions;
mod search;
pub(crate) mod solutions;
pub(crate) mod solver;
