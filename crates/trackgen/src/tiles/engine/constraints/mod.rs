//! The constraint model, which finds, counts and lists tracks, and proves that there are none.

mod encoding;
mod order;
pub(crate) mod search;
mod strong;
mod variables;
