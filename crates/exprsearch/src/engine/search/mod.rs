//! The general search: backwards from the target, against tables that are filled forwards when they earn their cost.
//!
//! `state` is what a search holds, `goals` and `filling` are its two directions, and `queries` is what it can be asked.

mod arithmetic;
mod distinct;
mod filling;
mod goals;
mod moves;
mod numerals;
mod parts;
pub(crate) mod queries;
mod state;
mod table;
mod value;
mod weighing;
