//! The limits that all readers share.

pub(crate) const MAX_FILE_BYTES: usize = 1 << 30;
pub(crate) const MAX_NETS: usize = 1 << 23;
/// Gate inputs, of all gates together.
pub(crate) const MAX_PINS: usize = 1 << 26;
/// Levels of hierarchy.
pub(crate) const MAX_DEPTH: usize = 200;
/// Levels of whatever is read by recursion: statements, indices, and the brackets of a Liberty function.
pub(crate) const MAX_NESTING: usize = 100;
