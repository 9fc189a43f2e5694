//! World files and their builder, saved games, and the text that players read.

pub mod build;
mod nesting;
mod render;
pub(crate) mod save;
pub(crate) mod world;
