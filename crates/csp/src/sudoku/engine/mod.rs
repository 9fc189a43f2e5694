//! The searches: solving, explaining, hinting and generating.

mod carve;
mod dig;
pub mod explain;
pub mod fast;
pub mod generate;
pub mod goal;
mod hint;
mod next_digit;
mod solver;
mod techniques;
mod variant_generator;
pub mod variants;
mod waterfall;
