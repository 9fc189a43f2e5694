//! The methods that compare two rows of literals, from the cheapest to the most general.
//!
//! Structural hashing, simulation of every vector and rewriting each settle some miters at once. The rest are swept
//! with growing effort, which shrinks them, and what is left goes to SAT as one question.

use crate::engine::algebra::rewriting;
use crate::engine::halt::Halt;
use crate::engine::miter;
use crate::engine::sat::solver::Sat;
use crate::engine::sat::sweep;
use crate::engine::simd::scan;
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::Ledger;
use crate::model::verdict::Method;

/// Conflicts for each pair in the first sweep, and in the later ones.
const FIRST_EFFORT: u64 = 100;
const LATER_EFFORTS: [u64; 2] = [2_000, 40_000];

/// Proves the two sides equal on the allowed inputs.
pub(crate) fn decide(mut both: Aig, sides: &[Vec<Lit>; 2], allowed: Lit, ledger: &mut Ledger) -> Result<Method, Halt> {
    let mut goal = [miter::difference(&mut both, sides, allowed, ledger)?];
    let (mut aig, [mut goal]) = (both.trimmed(&mut goal, ledger)?, goal);
    if goal == Lit::FALSE {
        return Ok(Method::Sweeping);
    } else if scan::cost(&aig, goal) <= scan::QUICK {
        return scan::exhaust(&aig, goal, ledger).map(|()| Method::Exhaustive);
    } else if rewriting::are_the_same_product(&both, sides, ledger)? {
        // Multipliers of different designs have few equal gates to merge, but each can be proved alone.
        return Ok(Method::Rewriting);
    }
    drop(both);
    (aig, goal) = sweep::sweep(&aig, goal, FIRST_EFFORT, ledger)?;
    for conflicts in LATER_EFFORTS {
        if goal == Lit::FALSE {
            return Ok(Method::Sweeping);
        } else if scan::cost(&aig, goal) <= (scan::QUICK * conflicts).min(scan::LAST_RESORT) {
            return scan::exhaust(&aig, goal, ledger).map(|()| Method::Exhaustive);
        }
        (aig, goal) = sweep::sweep(&aig, goal, conflicts, ledger)?;
    }
    Sat::new(ledger)?.satisfy(&aig, &[goal])?.map_or(Ok(Method::Sweeping), |vector| Err(Halt::Witness(vector)))
}
