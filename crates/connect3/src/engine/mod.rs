//! The searches: solving, counting, playing, reviewing, making books, and finding the game behind a board.

mod analysis;
pub(crate) mod bitboard;
pub(crate) mod book_maker;
pub(crate) mod count;
pub(crate) mod language;
pub(crate) mod opponent;
mod reach;
mod review;
mod share;
pub(crate) mod solver;
mod storage;
pub(crate) mod tablebase;
