//! Tasks as JSON Lines.

pub(crate) mod error;
mod fields;
mod task;
