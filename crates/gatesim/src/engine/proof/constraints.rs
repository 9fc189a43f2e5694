//! AIGER's constraints as an assumption of a proof.

use crate::engine::halt::Halt;
use crate::engine::sat::solver::Sat;
use crate::model::aig::{Aig, Lit};
use crate::model::ledger::Ledger;
use crate::model::netlist::Netlist;

/// A literal that is true where the constraints of all `circuits` hold, each given with the literals of its nets.
/// It halts if that is nowhere, as every claim would then be true.
pub(crate) fn allowed(aig: &mut Aig, circuits: &[(&Netlist, &[Lit])], ledger: &mut Ledger) -> Result<Lit, Halt> {
    let constraints = circuits.iter().flat_map(|(netlist, lits)| netlist.constraints().map(|net| lits[net.index()]));
    let allowed = aig.all(constraints, ledger)?;
    if allowed != Lit::TRUE && Sat::new(ledger)?.satisfy(aig, &[allowed])?.is_none() {
        return Err(Halt::NoAllowedInput);
    }
    Ok(allowed)
}
