//! How a proof ends.

use crate::model::bus::SignalError;
use crate::model::vector::Vector;
use search_support::StopReason;

/// The answer to whether a circuit does what it should.
///
/// [`Netlist::check`](crate::Netlist::check), [`Netlist::prove_equivalent`](crate::Netlist::prove_equivalent) and
/// [`Netlist::prove_multiplier`](crate::Netlist::prove_multiplier) give one. A claim that is not proved is refuted only
/// if there is a [`counterexample`](Self::counterexample), which a [`Simulator`](crate::Simulator) can replay.
///
/// ```
/// use gatesim::{Simulator, parts};
///
/// // The sum of a half adder is not an OR.
/// let adder = parts::half_adder();
/// let verdict = adder.check(["a", "b"], ["sum"], |[a, b]| [a | b])?;
/// let inputs = verdict.counterexample().ok_or("not refuted")?;
/// assert_eq!(inputs.to_string(), "11");
/// assert_eq!(Simulator::new(&adder).step(inputs)?.to_string(), "01");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[must_use]
pub enum Verdict {
    /// It does, for every input that its [constraints](crate::Netlist::constraint_count) allow.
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
        if *inputs > 1 && (inputs == outputs || inputs % 2 == 1) {
            "; where the operands are not two buses or two halves, name them"
        } else {
            ""
        }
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
    /// The [constraints](crate::Netlist::constraint_count) rule out every input, so any circuit would pass.
    #[error("no input meets the constraints, so nothing can be proved")]
    NoAllowedInput,
}
