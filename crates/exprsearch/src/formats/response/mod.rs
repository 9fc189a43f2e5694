//! A response: an answer as a model or a pupil writes it, perhaps with working and among other text.
//!
//! [`select`] finds the answer in the text, [`respell`] takes the LaTeX and the like off it, [`lines`] cuts it into
//! equations, [`prose`] tells those from words, and [`read`] parses them. None of them knows the puzzle, so no choice
//! can favour a right answer.

mod lines;
mod prose;
pub(crate) mod read;
mod respell;
mod select;
