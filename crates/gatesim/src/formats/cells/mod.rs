//! The cells that a netlist uses and does not define: those of libraries, and Yosys's own.

mod function;
mod groups;
mod liberty;
pub(crate) mod library;
mod yosys;
