//! The searches: solving fast, explaining, hinting and generating.

mod dig;
pub mod explain;
pub mod fast;
pub mod generate;
mod hint;
mod techniques;
mod waterfall;
