//! Tests of the public API.

mod assumptions;
mod building;
mod buses;
mod cells;
mod clocked;
mod corpus;
mod explanations;
mod formats;
mod icarus;
mod names;
mod pictures;
mod plain;
mod products;
mod proofs;
mod reachability;
mod reading;
mod rtl;
mod simulation;
mod sweeping;
mod tools;
mod verilog;
mod yosys;
