//! The searches: solving, counting, playing, and finding the game behind a board.

pub(crate) mod bitboard;
pub(crate) mod book_maker;
pub(crate) mod count;
pub(crate) mod language;
pub(crate) mod opponent;
mod reach;
pub(crate) mod solver;
mod storage;
pub(crate) mod tablebase;
