//! What the claims about clocked circuits share: the way to the sequential engines, and back to a verdict.

use crate::engine::cdcl::circuit::CircuitSolver;
use crate::engine::cdcl::solver::{Answer, NO_LIMIT};
use crate::engine::halt::{Halt, conclude};
use crate::engine::sequential::portfolio::{self, Claim, Conclusion};
use crate::engine::sequential::system::{Latch, Start, System, Witness};
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::Ledger;
use crate::model::trace::Trace;
use crate::model::verdict::{ProofError, Verdict};

/// Whether `wrong` can become true in a run that is `allowed` in every cycle.
pub(crate) struct Question {
    /// Its last inputs are the latches.
    pub aig: Aig,
    pub latches: Vec<Latch>,
    pub allowed: Lit,
    pub wrong: Lit,
}

impl Question {
    pub(crate) fn decide(mut self, claim: Claim, ledger: &mut Ledger) -> Result<Conclusion, Halt> {
        self.check_start_is_allowed(ledger)?;
        let bad = self.aig.all([self.wrong, self.allowed], ledger)?;
        let system = System { aig: self.aig, latches: self.latches, allowed: self.allowed, bad };
        Ok(portfolio::decide(system, claim, ledger)?)
    }

    /// With no allowed run at all, every claim would be true.
    fn check_start_is_allowed(&self, ledger: &mut Ledger) -> Result<(), Halt> {
        if self.allowed == Lit::TRUE {
            return Ok(());
        }
        let latch_lits = self.aig.inputs().skip(self.aig.input_count() - self.latches.len());
        let start = latch_lits.zip(&self.latches).filter_map(|(lit, latch)| match latch.start {
            Start::Known(value) => Some(lit ^ !value),
            Start::Free(_) => None,
        });
        let assumed: Vec<_> = start.chain([self.allowed]).collect();
        match CircuitSolver::new(ledger)?.solve(&self.aig, &assumed, None, NO_LIMIT, ledger)? {
            Answer::Unsatisfiable => Err(Halt::NoAllowedInput),
            _ => Ok(()),
        }
    }
}

/// `replay` simulates a witness apart from the engine that found it. It is also told in how many first cycles no run
/// fails.
pub(crate) fn conclude_run(
    conclusion: Result<Conclusion, Halt>,
    replay: impl FnOnce(Witness, usize) -> Option<Trace>,
) -> Result<Verdict, ProofError> {
    let verdict = conclusion.map(|conclusion| match conclusion {
        Conclusion::Safe(method) => Verdict::Proved(method),
        Conclusion::Fails { witness, cleared } => {
            let trace = replay(witness, cleared);
            Verdict::RefutedByTrace(trace.expect("gatesim is at fault: simulation does not confirm the trace"))
        }
    });
    // The witness of a run is a conclusion, so no halt has a vector to confirm.
    conclude(verdict, |_| false)
}

/// What an explanation says of its trace's length.
pub(crate) fn shortness(is_shortest: bool) -> &'static str {
    if is_shortest { "no trace is shorter" } else { "there may be a shorter trace" }
}
