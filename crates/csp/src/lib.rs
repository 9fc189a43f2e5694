#![doc = include_str!("../README.md")]

mod engine;
mod filters;
pub mod flatzinc;
mod memory;
mod model;
mod propagator;
mod queens;
mod search;
mod store;
#[cfg(feature = "sudoku")]
pub mod sudoku;
#[cfg(test)]
mod tests;

pub use model::{
    Automaton, BoolVar, Comparison, Constraint, ConstraintId, Domain, IntVar, LinearExpr, Literal, Model, ModelError,
    Operand, Relation, Solution, Strength, Task, Violation,
};
pub use propagator::Propagator;
pub use queens::{queens, try_queens};
pub use search::{
    CustomValueOrder, CustomVariableOrder, Diagnosis, Improvements, Inference, Objective, Optimum, Scored, Search,
    Solutions, Solver, Statistics, ValueOrder, VariableOrder, Waterfall,
};
pub use search_support::{Budget, CancelToken, Count, Location, NotFound, Outcome, Progress, StopReason};
pub use store::{Conflict, Domains, Explanation, Store};
