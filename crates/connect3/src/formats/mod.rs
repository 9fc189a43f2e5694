//! Games and boards as text.

pub(crate) mod boards;
mod grid;
mod move_line;
pub(crate) mod moves;
pub(crate) mod position;
pub(crate) mod position_error;
#[cfg(feature = "serde")]
mod serial;
pub(crate) mod splitter;
mod uci;
