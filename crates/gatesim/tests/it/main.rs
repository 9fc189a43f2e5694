//! Tests of the public API.

mod assumptions;
mod building;
mod buses;
mod clocked;
mod corpus;
mod explanations;
mod formats;
mod names;
mod pictures;
mod plain;
mod products;
mod proofs;
mod reachability;
mod reading;
mod simulation;
mod sweeping;
mod tools;
mod verilog;
