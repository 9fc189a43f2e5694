//! The manual.
//!
//! - [`tutorial`]: playing, solving, scores and budgets.
//! - [`notations`]: moves, words, boards and UCI rows.
//! - [`playing`]: the computer's levels, its reasons, and reviewing a game.
//! - [`books`]: using and making opening books, and their file format.
//! - [`method`]: how the searches work, and what they cost.
//! - [`models`]: the game as a relation, as formulas and as a language.

#[doc = include_str!("../guide/tutorial.md")]
pub mod tutorial {}

#[doc = include_str!("../guide/notations.md")]
pub mod notations {}

#[doc = include_str!("../guide/playing.md")]
pub mod playing {}

#[doc = include_str!("../guide/books.md")]
pub mod books {}

#[doc = include_str!("../guide/method.md")]
pub mod method {}

#[doc = include_str!("../guide/models.md")]
pub mod models {}
