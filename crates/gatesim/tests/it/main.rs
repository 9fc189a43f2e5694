//! Tests of the public API.

mod assumptions;
mod building;
mod buses;
mod clocked;
mod cells;
mod corpus;
mod explanations;
mod formats;
mod names;
mod icarus;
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
