//! Countdown for many targets at once, on sorted tables of machine integers.

pub(crate) mod census;
mod pairing;
pub(crate) mod range;
pub(crate) mod tiles;
