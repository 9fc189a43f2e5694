//! World files and their builder, saved games and sittings, imported games, and the text that players read.

pub mod build;
mod nesting;
mod render;
pub(crate) mod save;
pub mod scott_adams;
pub(crate) mod sitting;
pub(crate) mod world;
