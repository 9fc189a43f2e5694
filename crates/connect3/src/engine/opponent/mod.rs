//! A computer player for boards of any size.

mod lookahead;
pub(crate) mod player;
