//! Combinational equivalence. Both circuits go into one graph, whose goal is true where any two outputs differ.

use crate::engine::halt::{Halt, conclude, refuse_latches};
use crate::engine::proof::constraints;
use crate::engine::proof::portfolio;
use crate::model::aig::{Aig, Lit};
use crate::model::interface::{Port, PropertyKind};
use crate::model::ledger::Ledger;
use crate::model::netlist::Netlist;
use crate::model::values::Values;
use crate::model::vector::Vector;
use crate::model::verdict::{Method, ProofError, Verdict};
use rustc_hash::FxHashMap;
use search_support::Budget;

/// A port's entry in a table by name, its partner and its literal.
const BYTES_PER_PORT: usize = 32;

/// Which ports of two circuits are compared.
///
/// Match by position where a tool has renamed the ports and kept their order.
///
/// ```
/// use gatesim::{Budget, Format, PortMatch};
///
/// let ours = Format::Bench.read("INPUT(a)\nOUTPUT(y)\ny = NOT(a)")?;
/// let theirs = Format::AigerAscii.read("aag 1 1 0 1 0\n2\n3\n")?;
/// assert!(ours.prove_equivalent(&theirs).is_err());
/// assert!(ours.prove_equivalent_with(&theirs, PortMatch::ByPosition, &Budget::default())?.is_proved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    /// compared.
    ///
    /// ```
    /// use gatesim::parts;
    ///
    /// assert!(parts::ripple_adder(64)?.prove_equivalent(&parts::kogge_stone_adder(64)?)?.is_proved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If a circuit has latches or bad-state, justice or fairness properties, if the ports do not match, or if there is
    /// no output or no allowed input.
    pub fn prove_equivalent(&self, other: &Netlist) -> Result<Verdict, ProofError> {
        self.prove_equivalent_with(other, PortMatch::ByName, &Budget::default())
    }

    /// [`prove_equivalent`](Self::prove_equivalent) with a choice of how ports are matched, and limits.
    ///
    /// [`PortMatch`] has an example.
    ///
    /// # Errors
    ///
    /// As [`prove_equivalent`](Self::prove_equivalent). A budget that runs out is no error, but [`Verdict::Stopped`].
    pub fn prove_equivalent_with(
        &self,
        other: &Netlist,
        ports: PortMatch,
        budget: &Budget,
    ) -> Result<Verdict, ProofError> {
        check_comparable(self, other, ports)?;
        let mut ledger = Ledger::new(budget);
        let port_count = self.interface.ports().count() + other.interface.ports().count();
        let _pairing_lease = match ledger.lease(port_count * BYTES_PER_PORT) {
            Ok(lease) => lease,
            Err(reason) => return Ok(Verdict::Stopped(reason)),
        };
        let pair = Pair::new(self, other, ports)?;
        conclude(pair.prove(&mut ledger).map(Verdict::Proved), |vector| pair.differs_on(vector))
    }
}

fn check_comparable(ours: &Netlist, theirs: &Netlist, ports: PortMatch) -> Result<(), ProofError> {
    refuse_latches(ours)?;
    refuse_latches(theirs)?;
    let mut properties = ours.interface.properties.iter().chain(&theirs.interface.properties);
    if properties.any(|property| property.kind != PropertyKind::Constraint) {
        return Err(ProofError::Properties);
    }
    let (inputs, outputs) = ([ours, theirs].map(Netlist::input_count), [ours, theirs].map(Netlist::output_count));
    if outputs == [0, 0] {
        return Err(ProofError::NoOutputs);
    }
    if ports == PortMatch::ByPosition && (inputs[0] != inputs[1] || outputs[0] != outputs[1]) {
        return Err(ProofError::PortCounts { inputs, outputs });
    }
    Ok(())
}

/// Two circuits whose ports are matched.
struct Pair<'a> {
    ours: &'a Netlist,
    theirs: &'a Netlist,
    /// For each of their inputs, the position of ours.
    feeds: Vec<usize>,
    /// For each of our outputs, the position of theirs.
    partners: Vec<usize>,
}

impl<'a> Pair<'a> {
    fn new(ours: &'a Netlist, theirs: &'a Netlist, ports: PortMatch) -> Result<Self, ProofError> {
        let (our, their) = (&ours.interface, &theirs.interface);
        // The proof needs each matching one way. The other way finds a port that only one circuit has.
        ports.partners(&our.inputs, &their.inputs)?;
        ports.partners(&their.outputs, &our.outputs)?;
        let feeds = ports.partners(&their.inputs, &our.inputs)?;
        let partners = ports.partners(&our.outputs, &their.outputs)?;
        Ok(Self { ours, theirs, feeds, partners })
    }

    fn prove(&self, ledger: &mut Ledger) -> Result<Method, Halt> {
        let (mut aig, our_lits) = Aig::of(self.ours, ledger)?;
        let their_lits = aig.add_netlist(self.theirs, self.feeds.iter().map(|&input| our_lits[input]), ledger)?;
        let circuits = [(self.ours, &our_lits[..]), (self.theirs, &their_lits[..])];
        let allowed = constraints::allowed(&mut aig, &circuits, ledger)?;
        let their_outputs = self.theirs.output_lits(&their_lits);
        let matched: Vec<Lit> = self.partners.iter().map(|&output| their_outputs[output]).collect();
        portfolio::decide(aig, &[self.ours.output_lits(&our_lits), matched], allowed, ledger)
    }

    /// Whether both circuits allow this input of ours, and plain simulation tells them apart on it.
    fn differs_on(&self, vector: &Vector) -> bool {
        let ours = Values::settle(self.ours, vector.to_vec());
        let theirs = Values::settle(self.theirs, self.feeds.iter().map(|&input| vector[input]).collect());
        let their_outputs = theirs.outputs();
        let matched: Vector = self.partners.iter().map(|&output| their_outputs[output]).collect();
        ours.outputs() != matched && ours.meets_constraints() && theirs.meets_constraints()
    }
}
