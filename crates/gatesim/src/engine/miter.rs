//! Miters: two circuits on the same inputs, with one output that is true where they differ.

use crate::model::aig::{ANDS_PER_XOR, Aig, Lit};
use crate::model::ledger::{Ledger, Limited};

/// A literal that is true where the two rows differ on an allowed input.
pub(crate) fn difference(
    aig: &mut Aig,
    [left, right]: &[Vec<Lit>; 2],
    allowed: Lit,
    ledger: &mut Ledger,
) -> Limited<Lit> {
    aig.reserve(left.len() * (ANDS_PER_XOR + 1) + 1)?;
    ledger.visit(left.len() * (ANDS_PER_XOR + 1))?;
    let differences: Vec<_> = left.iter().zip(right).map(|(&a, &b)| aig.xor(a, b)).collect();
    let any = aig.any(differences);
    Ok(aig.and(any, allowed))
}
