//! A typed answer: read, then held against the puzzle. It shares the arithmetic with the search, and nothing else.

mod check;
pub(crate) mod error;
mod hand;
