//! What a circuit is. Nothing here knows a file format or a search.

pub(crate) mod aig;
mod builder;
mod bus;
pub(crate) mod cuts;
pub(crate) mod draft;
mod fault;
pub(crate) mod logic;
mod lower;
pub(crate) mod netlist;
mod validate;
mod view;

pub use builder::{Builder, BusWidthError, Wire};
pub use bus::SignalError;
pub(crate) use bus::{Signal, split_index};
pub use fault::{BuildError, Fault, Warning};
pub use logic::{Gate, Logic, ParseVectorError, Vector};
pub use netlist::Netlist;
pub use view::{Driver, Net};
