//! The manual, a page to a topic.
//!
//! - [`rules`]: the games, and rules as words
//! - [`solving`]: the questions, budgets, and which solutions are the same
//! - [`answers`]: written forms, and the checker
//! - [`generating`]: dealing puzzles, and their difficulty
//! - [`json_lines`]: the file format of tasks
//! - [`method`]: how the search works

#[doc = include_str!("../guide/rules.md")]
pub mod rules {}

#[doc = include_str!("../guide/solving.md")]
pub mod solving {}

#[doc = include_str!("../guide/answers.md")]
pub mod answers {}

#[doc = include_str!("../guide/generating.md")]
pub mod generating {}

#[doc = include_str!("../guide/json_lines.md")]
pub mod json_lines {}

#[doc = include_str!("../guide/method.md")]
pub mod method {}
