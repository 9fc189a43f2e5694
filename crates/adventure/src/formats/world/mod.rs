//! The reader of world files. A fault is noted and reading goes on, so that all are reported at once.

pub(crate) mod error;
mod habits;
mod loader;
mod logic;
mod node;
mod read;
mod rules;
mod things;
