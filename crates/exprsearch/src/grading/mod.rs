//! Grades a response. This stands above the other rooms: it reads with `formats`, and refutes a claim with `engine`.

mod equation;
pub(crate) mod grade;
mod joining;
mod plain;
mod response;
mod working;
