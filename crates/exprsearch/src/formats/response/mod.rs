//! A response: an answer as a model or a pupil writes it, perhaps with working and among other text.
//!
//! [`select`] finds the answer in the text, [`respell`] takes the LaTeX and the like off it, [`lines`] cuts it into
//! equations, and [`read`] parses those. None of them knows the puzzle, so no choice can favour a right answer.

mod lines;
pub(crate) mod read;
mod respell;
mod select;
