//! Questions about all inputs of a combinational circuit: which give an output, and whether any shows a fault.

mod backwards;
mod check;
mod constraints;
mod equivalence;
mod multiplier;
mod sat;
mod scan;
mod sweep;
mod verdict;
mod window;

pub use backwards::{Query, Solutions};
pub use check::Coverage;
pub use equivalence::PortMatch;
pub use multiplier::{MultiplierPorts, Operands};
pub use verdict::{Method, ProofError, Verdict};
