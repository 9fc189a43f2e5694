//! The manual, a page to a topic.
//!
//! - [`rules`]: the games, and rules as words
//! - [`solving`]: the questions, budgets, and which solutions are the same
//! - [`answers`]: written forms, and the strict checker
//! - [`grading`]: responses of models and pupils, working, and rewards
//! - [`generating`]: data sets, worksheets and difficulty
//! - [`json_lines`]: the file format of tasks
//! - [`method`]: how the search works

#[doc = include_str!("../guide/rules.md")]
pub mod rules {}

#[doc = include_str!("../guide/solving.md")]
pub mod solving {}

#[doc = include_str!("../guide/answers.md")]
pub mod answers {}

#[doc = include_str!("../guide/grading.md")]
pub mod grading {}

#[doc = include_str!("../guide/generating.md")]
pub mod generating {}

#[doc = include_str!("../guide/json_lines.md")]
pub mod json_lines {}

#[doc = include_str!("../guide/method.md")]
pub mod method {}
