//! The manual of Sudoku.
//!
//! - [`formats`]: the forms of text that are read and written.
//! - [`techniques`]: an example of each technique.
//! - [`ratings`]: the scale of difficulty, and the generator.
//! - [`variants`]: other sizes, diagonal, jigsaw and killer puzzles, and their JSON form.
//! - [`playing`]: hints, undo, saved games and booklets.
//! - [`guesses`]: what each technique saves a backtracking search.
//! - [`method`]: how it works, and what is checked.
//!
//! A step as [`Step::to_svg`](crate::sudoku::Step::to_svg) draws it:
//!
#![doc = concat!("<div>", include_str!("../../guide/sudoku/images/sudoku-step.svg"), "</div>")]

#[doc = include_str!("../../guide/sudoku/formats.md")]
pub mod formats {}

#[doc = include_str!("../../guide/sudoku/techniques.md")]
pub mod techniques {}

#[doc = include_str!("../../guide/sudoku/ratings.md")]
pub mod ratings {}

#[doc = include_str!("../../guide/sudoku/variants.md")]
pub mod variants {}

#[doc = include_str!("../../guide/sudoku/playing.md")]
pub mod playing {}

#[doc = include_str!("../../guide/sudoku/guesses.md")]
pub mod guesses {}

#[doc = include_str!("../../guide/sudoku/method.md")]
pub mod method {}
