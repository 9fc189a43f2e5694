//! Whether a game leads to a board.

mod order;
mod verdict;
