//! Tests of `connect3` through its public interface.

mod boards;
mod book;
mod corpus;
mod known;
#[cfg(feature = "logic")]
mod logic;
mod opponent;
mod plain;
mod positions;
mod relation;
mod review;
mod rules;
mod solver;
#[cfg(feature = "book")]
mod strength;
