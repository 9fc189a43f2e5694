//! Games and boards as text.

pub(crate) mod boards;
pub(crate) mod moves;
#[cfg(feature = "serde")]
mod serial;
