//! Play in text: a line is cut into commands, and each is read as moves.

mod explain;
pub(crate) mod game;
mod grammar;
mod line;
mod nouns;
mod parser;
