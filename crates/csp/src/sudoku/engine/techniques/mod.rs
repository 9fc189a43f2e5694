//! The techniques, each a pure function of a position, and written once for every size and variant.

mod cages;
mod chains;
mod colouring;
mod direct;
mod dispatch;
pub mod finder;
mod fish;
mod forcing;
mod leftovers;
mod singles;
mod subsets;
mod trial;
mod uniqueness;
mod wings;
