//! Perfect play: `queries` asks `prover` for scores, which it finds by the null-window searches of `search`.

pub(crate) mod judge;
pub(crate) mod opening;
pub(crate) mod playouts;
pub(crate) mod prover;
pub(crate) mod queries;
mod search;
mod table;
mod team;
