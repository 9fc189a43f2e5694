//! Large-neighbourhood search: keep most of the best solution, and search the rest again.
//!
//! `adaptive` decides when, of which kind and how large, with the help of a `bandit`. `kinds` lists what a model
//! allows, `selection` picks the variables to free, and a `fixing` holds the others.

pub(super) mod adaptive;
mod bandit;
pub(super) mod fixing;
mod kinds;
mod selection;
