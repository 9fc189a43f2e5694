//! How a proof ends.

use crate::{Netlist, SignalError, Vector};
use search_support::StopReason;

/// The answer to whether a circuit does what it should.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub enum Verdict {
    /// It does, for every input that its [constraints](Netlist::constraint_count) allow.
    Proved(Method),
    /// It does for this many random vectors, which proves nothing about the rest.
    Sampled(u64),
    /// It does not for this input vector, in port order, as a plain simulation has confirmed.
    Refuted(Vector),
    /// The search ended early.
    Stopped(StopReason),
}

/// The step that completed a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Method {
    /// Simulating every input vector.
    Exhaustive,
    /// Merging equal gates, by their structure or by SAT.
    Sweeping,
    /// Rewriting a polynomial to zero.
    Rewriting,
}

impl Verdict {
    /// Whether the claim is proved for every input.
    pub fn is_proved(&self) -> bool {
        matches!(self, Self::Proved(_))
    }

    /// The vector that refutes the claim, if one was found.
    pub fn counterexample(&self) -> Option<&Vector> {
        match self {
            Self::Refuted(vector) => Some(vector),
            _ => None,
        }
    }
}

/// Why a question cannot be asked of a circuit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProofError {
    /// The circuit has this many latches.
    #[error("the circuit has latches ({0}); only combinational circuits can be proved or run backwards")]
    Latches(usize),
    /// A circuit has AIGER 1.9 properties, which a comparison of outputs would pass over.
    #[error("a circuit has bad-state, justice or fairness properties, which cannot be compared")]
    Properties,
    /// Two circuits have different numbers of ports.
    #[error("the circuits have {} and {} inputs, and {} and {} outputs", inputs[0], inputs[1], outputs[0], outputs[1])]
    PortCounts {
        /// The inputs of each.
        inputs: [usize; 2],
        /// The outputs of each.
        outputs: [usize; 2],
    },
    /// Only one of two circuits has this port.
    #[error("only one of the circuits has the port `{0}`")]
    UnmatchedPort(String),
    /// The ports are not those of a multiplier.
    #[error(
        "a multiplier has two operands and a product as wide as both, not {inputs} input and {outputs} output bits{}",
        if inputs == outputs && *inputs > 1 { "; the operands are not two buses or two halves, so name them" } else { "" }
    )]
    NotAMultiplier {
        /// The bits of the operands.
        inputs: usize,
        /// The bits of the product.
        outputs: usize,
    },
    /// A name or value does not suit the circuit.
    #[error(transparent)]
    Signal(#[from] SignalError),
    /// There is no output to compare, so any circuit would pass.
    #[error("there are no outputs to compare, so nothing can be proved")]
    NoOutputs,
    /// The [constraints](Netlist::constraint_count) rule out every input, so any circuit would pass.
    #[error("no input meets the constraints, so nothing can be proved")]
    NoAllowedInput,
}

pub(super) fn refuse_latches(netlist: &Netlist) -> Result<(), ProofError> {
    if netlist.latch_count() == 0 { Ok(()) } else { Err(ProofError::Latches(netlist.latch_count())) }
}

/// Why an engine returns before it has a proof.
#[derive(Debug)]
pub(super) enum Halt {
    Witness(Vec<bool>),
    Stopped(StopReason),
    NoAllowedInput,
}

impl From<StopReason> for Halt {
    fn from(reason: StopReason) -> Self {
        Self::Stopped(reason)
    }
}

/// `refutes` simulates a witness apart from the engine that found it.
pub(super) fn conclude(
    result: Result<Verdict, Halt>,
    refutes: impl FnOnce(&Vector) -> bool,
) -> Result<Verdict, ProofError> {
    result.or_else(|halt| match halt {
        Halt::Stopped(reason) => Ok(Verdict::Stopped(reason)),
        Halt::NoAllowedInput => Err(ProofError::NoAllowedInput),
        Halt::Witness(bits) => {
            let vector = bits.into_iter().collect();
            assert!(refutes(&vector), "gatesim is at fault: simulation does not confirm the counterexample {vector}");
            Ok(Verdict::Refuted(vector))
        }
    })
}
