//! A computer player for boards of any size.

mod deepening;
mod deliberation;
mod lookahead;
pub(crate) mod player;
