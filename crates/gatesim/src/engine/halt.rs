//! How an engine ends without a proof. A witness becomes a verdict only once plain simulation has confirmed it.

use crate::model::netlist::Netlist;
use crate::model::vector::Vector;
use crate::model::verdict::{ProofError, Verdict};
use search_support::StopReason;

pub(crate) fn refuse_latches(netlist: &Netlist) -> Result<(), ProofError> {
    if netlist.latch_count() == 0 { Ok(()) } else { Err(ProofError::Latches(netlist.latch_count())) }
}

/// Why an engine returns before it has a proof.
#[derive(Debug)]
pub(crate) enum Halt {
    /// A value for each input, for which the claim fails.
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
pub(crate) fn conclude(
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
