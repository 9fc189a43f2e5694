//! The default method, whose moves refill blocks of 2x2 cells and never leave a loose end.

mod block;
mod counts;
mod filling;
mod growth;
mod rebalance;
mod sampler;
pub(crate) mod search;
mod splice;
mod state;
mod survey;
mod window;
