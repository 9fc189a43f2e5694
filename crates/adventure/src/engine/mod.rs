//! What works on a world: the checker, and the conversation with a player.

pub(crate) mod check;
pub(crate) mod play;
