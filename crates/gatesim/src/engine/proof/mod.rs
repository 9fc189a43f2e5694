//! The claims that can be made about a circuit, a file to each, and the choice of methods for them.

pub(crate) mod check;
pub(crate) mod clocked;
pub(crate) mod constraints;
pub(crate) mod equivalence;
pub(crate) mod multiplier;
pub(crate) mod multiplier_ports;
pub(crate) mod pair;
pub(crate) mod portfolio;
pub(crate) mod safety;
