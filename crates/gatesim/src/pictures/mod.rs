//! Circuits and runs, written for people to look at.

mod dot;
pub(crate) mod error;
mod layout;
mod schematic;
mod table;
pub(crate) mod vcd;
