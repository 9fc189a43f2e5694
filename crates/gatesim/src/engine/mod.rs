//! Simulation, queries and proofs.
//!
//! `simd`, `sat`, `cdcl`, `algebra` and `sequential` are the methods, which work on and-inverter graphs. `proof` and
//! `query` put questions about netlists to them, and confirm each witness by plain simulation.

pub(crate) mod algebra;
pub(crate) mod cdcl;
pub(crate) mod halt;
pub(crate) mod miter;
pub(crate) mod proof;
pub(crate) mod query;
pub(crate) mod sat;
pub(crate) mod sequential;
pub(crate) mod simd;
pub(crate) mod simulator;
pub(crate) mod solutions;
