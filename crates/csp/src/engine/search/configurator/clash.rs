//! Shrinks assumptions that clash to a minimal set, by leaving out each in turn.
//!
//! Invariant: the assumptions that are kept clash, so a stop still has an answer. One that is needed in a set is needed
//! in every subset that clashes, so it is tried only once.

use crate::engine::search::configurator::assuming::Reply;
use crate::engine::search::configurator::oracle::Oracle;
use crate::model::solution::Solution;
use crate::model::variable::Literal;
use search_support::StopReason;
use search_support::meter::Meter;

/// Whether some assumptions can hold together, and if not, which are to blame.
///
/// [`Configurator::diagnose_with`](crate::Configurator::diagnose_with) gives one, and shows an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub enum Compatibility {
    /// They all hold in this solution.
    Solvable(Solution),
    /// These cannot hold together, though they can if any one is left out. They are in the order in which they were
    /// given. If the model has no solution at all, the list is empty.
    Clash(Vec<Literal>),
    /// The search ended early.
    Stopped {
        /// The limit that was reached.
        reason: StopReason,
        /// Assumptions that clash but may not all be needed, if a clash was proved.
        partial: Option<Vec<Literal>>,
    },
}

pub(super) fn diagnose(oracle: &mut Oracle, assumptions: &[Literal], meter: &mut Meter) -> Compatibility {
    let mut clash = match oracle.ask(assumptions, meter) {
        Ok(Reply::Clash(clash)) => clash,
        Ok(Reply::Solution(solution)) => return Compatibility::Solvable(solution),
        Err(reason) => return Compatibility::Stopped { reason, partial: None },
    };
    let mut needed = 0;
    while needed < clash.len() {
        let others = [&clash[..needed], &clash[needed + 1..]].concat();
        match oracle.ask(&others, meter) {
            Ok(Reply::Solution(_)) => needed += 1,
            Ok(Reply::Clash(smaller)) => clash = smaller,
            Err(reason) => return Compatibility::Stopped { reason, partial: Some(clash) },
        }
    }
    Compatibility::Clash(clash)
}
