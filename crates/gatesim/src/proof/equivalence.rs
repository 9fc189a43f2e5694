//! Combinational equivalence. Both circuits go into one graph, whose goal is true where any two outputs differ.

use super::sat::Sat;
use super::verdict::{Halt, conclude, refuse_latches};
use super::{Method, MultiplierPorts, ProofError, Verdict, constraints, scan, sweep};
use crate::ledger::{Ledger, Limited};
use crate::model::aig::{ANDS_PER_XOR, Aig, Lit};
use crate::model::netlist::{Interface, Port, PropertyKind};
use crate::{Netlist, Values};
use rustc_hash::FxHashMap;
use search_support::Budget;

/// Conflicts for each SAT question of the first sweep, and of the later ones.
const FIRST_EFFORT: u64 = 100;
const LATER_EFFORTS: [u64; 2] = [2_000, 40_000];

/// A port's entry in a table by name, its partner and its literal.
const BYTES_PER_PORT: usize = 32;

/// Which ports of two circuits are compared.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PortMatch {
    /// Those with the same name.
    #[default]
    ByName,
    /// Those in the same place.
    ByPosition,
}

impl PortMatch {
    /// For each port of `these`, the position of its partner among `those`.
    fn partners(self, these: &[Port], those: &[Port]) -> Result<Vec<usize>, ProofError> {
        if self == Self::ByPosition {
            return Ok((0..these.len()).collect());
        }
        let positions: FxHashMap<_, _> = those.iter().enumerate().map(|(index, port)| (&port.name, index)).collect();
        let partner = |port: &Port| {
            positions.get(&port.name).copied().ok_or_else(|| ProofError::UnmatchedPort(port.name.to_string()))
        };
        these.iter().map(partner).collect()
    }
}

impl Netlist {
    /// Proves that `other` has the same outputs for every input, with ports matched by name, or finds an input of this
    /// circuit for which it does not. Only the inputs that meet the [constraints](Self::constraint_count) of both are
    /// compared; it is an error if there is no such input, or no output.
    ///
    /// ```
    /// use gatesim::parts;
    ///
    /// assert!(parts::ripple_adder(64)?.prove_equivalent(&parts::kogge_stone_adder(64)?)?.is_proved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove_equivalent(&self, other: &Netlist) -> Result<Verdict, ProofError> {
        self.prove_equivalent_with(other, PortMatch::ByName, &Budget::default())
    }

    /// [`prove_equivalent`](Self::prove_equivalent) with a choice of how ports are matched, and limits.
    pub fn prove_equivalent_with(
        &self,
        other: &Netlist,
        ports: PortMatch,
        budget: &Budget,
    ) -> Result<Verdict, ProofError> {
        refuse_latches(self).and(refuse_latches(other))?;
        let (ours, theirs) = (&self.interface, &other.interface);
        let has_claims = |side: &Interface| side.properties.iter().any(|p| p.kind != PropertyKind::Constraint);
        if has_claims(ours) || has_claims(theirs) {
            return Err(ProofError::Properties);
        } else if ours.outputs.is_empty() && theirs.outputs.is_empty() {
            return Err(ProofError::NoOutputs);
        }
        let (inputs, outputs) = ([self, other].map(Self::input_count), [self, other].map(Self::output_count));
        if ports == PortMatch::ByPosition && (inputs[0] != inputs[1] || outputs[0] != outputs[1]) {
            return Err(ProofError::PortCounts { inputs, outputs });
        }
        let mut ledger = Ledger::new(budget);
        let port_count: usize = inputs.iter().chain(&outputs).sum();
        let _matching = match ledger.lease(port_count * BYTES_PER_PORT) {
            Ok(lease) => lease,
            Err(reason) => return Ok(Verdict::Stopped(reason)),
        };
        ports.partners(&ours.inputs, &theirs.inputs)?;
        ports.partners(&theirs.outputs, &ours.outputs)?;
        let feeds = ports.partners(&theirs.inputs, &ours.inputs)?;
        let partners = ports.partners(&ours.outputs, &theirs.outputs)?;

        let mut prove = || {
            let (mut aig, lits) = Aig::of(self, &mut ledger)?;
            let other_lits = aig.add_netlist(other, feeds.iter().map(|&input| lits[input]), &mut ledger)?;
            let allowed = constraints::allowed(&mut aig, &[(self, &lits), (other, &other_lits)], &mut ledger)?;
            let other_outputs = other.output_lits(&other_lits);
            let sides = [self.output_lits(&lits), partners.iter().map(|&output| other_outputs[output]).collect()];
            decide(aig, &sides, allowed, &mut ledger).map(Verdict::Proved)
        };
        conclude(prove(), |vector| {
            let ours = Values::settle(self, vector.to_vec());
            let theirs = Values::settle(other, feeds.iter().map(|&input| vector[input]).collect());
            let their_outputs = theirs.outputs();
            let differ = ours.outputs() != partners.iter().map(|&output| their_outputs[output]).collect();
            differ && ours.meets_constraints() && theirs.meets_constraints()
        })
    }
}

/// A literal that is true where the two rows differ on an allowed input.
pub(super) fn difference(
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

/// Proves the two sides equal on the allowed inputs, by the methods from the cheapest to the most general.
pub(super) fn decide(mut both: Aig, sides: &[Vec<Lit>; 2], allowed: Lit, ledger: &mut Ledger) -> Result<Method, Halt> {
    let mut goal = [difference(&mut both, sides, allowed, ledger)?];
    let (mut aig, [mut goal]) = (both.trimmed(&mut goal, ledger)?, goal);
    if goal == Lit::FALSE {
        return Ok(Method::Sweeping);
    } else if scan::cost(&aig, goal) <= scan::QUICK {
        return scan::exhaust(&aig, goal, ledger).map(|()| Method::Exhaustive);
    } else if are_multipliers(&both, sides, ledger)? {
        return Ok(Method::Rewriting);
    }
    drop(both);
    (aig, goal) = sweep::sweep(&aig, goal, FIRST_EFFORT, ledger)?;
    for conflicts in LATER_EFFORTS {
        if goal == Lit::FALSE {
            return Ok(Method::Sweeping);
        } else if scan::cost(&aig, goal) <= (scan::QUICK * conflicts).min(scan::PATIENT) {
            return scan::exhaust(&aig, goal, ledger).map(|()| Method::Exhaustive);
        }
        (aig, goal) = sweep::sweep(&aig, goal, conflicts, ledger)?;
    }
    Sat::new(ledger)?.satisfy(&aig, &[goal])?.map_or(Ok(Method::Sweeping), |vector| Err(Halt::Witness(vector)))
}

/// Multipliers of different designs have few equal gates to merge, but each can be proved alone.
fn are_multipliers(aig: &Aig, sides: &[Vec<Lit>; 2], ledger: &mut Ledger) -> Result<bool, Halt> {
    for ports in [MultiplierPorts::LsbFirst, MultiplierPorts::MsbFirst] {
        if super::multiplier::is_evident(aig, &sides[0], &ports, ledger)? {
            return Ok(super::multiplier::is_evident(aig, &sides[1], &ports, ledger)?);
        }
    }
    Ok(false)
}
