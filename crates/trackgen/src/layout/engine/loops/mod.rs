//! All the distinct loops that a box of two-ended pieces makes.

mod alphabet;
pub(crate) mod request;
mod search;
mod state;
mod words;
