//! The claim that a circuit multiplies.

use crate::engine::algebra::numbers::Numbers;
use crate::engine::algebra::reference;
use crate::engine::algebra::rewriting;
use crate::engine::halt::{Halt, conclude, refuse_latches};
use crate::engine::proof::constraints;
use crate::engine::proof::multiplier_ports::MultiplierPorts;
use crate::engine::proof::portfolio;
use crate::model::aig::Aig;
use crate::model::graph::NetId;
use crate::model::ledger::Ledger;
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use crate::model::values::Values;
use crate::model::verdict::{Method, ProofError, Verdict};
use num_bigint::BigUint;
use search_support::Budget;

impl Netlist {
    /// Proves from its gates alone that the circuit is an unsigned multiplier, or finds an input for which it is not.
    ///
    /// Its ports are taken as [`MultiplierPorts::LsbFirst`], and [`MultiplierPorts::operands`] says which those are.
    /// Inputs that break a [constraint](Self::constraint_count) do not count.
    ///
    /// ```
    /// assert!(gatesim::parts::dadda_multiplier(16)?.prove_multiplier()?.is_proved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the circuit has latches, its ports are not two operands and a product as wide as both, or no input is
    /// allowed.
    pub fn prove_multiplier(&self) -> Result<Verdict, ProofError> {
        self.prove_multiplier_with(&MultiplierPorts::LsbFirst, &Budget::default())
    }

    /// [`prove_multiplier`](Self::prove_multiplier) with a choice of ports, and limits.
    ///
    /// [`MultiplierPorts`] has an example.
    ///
    /// # Errors
    ///
    /// As [`prove_multiplier`](Self::prove_multiplier), or if a name in `ports` does not suit the circuit. A budget
    /// that runs out is no error, but [`Verdict::Stopped`].
    pub fn prove_multiplier_with(&self, ports: &MultiplierPorts, budget: &Budget) -> Result<Verdict, ProofError> {
        refuse_latches(self)?;
        let nets = ports.nets(self)?;
        let proof = prove_product(self, &nets, &mut Ledger::new(budget));
        conclude(proof.map(Verdict::Proved), |vector| {
            let values = Values::settle(self, vector.to_vec());
            let [a, b, product] = [&nets.a, &nets.b, &nets.product].map(|bus| number_on(bus, &values));
            a * b != product && values.meets_constraints()
        })
    }
}

fn number_on(bus: &[NetId], values: &Values<'_>) -> BigUint {
    let push = |number: BigUint, net: &NetId| number * 2u8 + u8::from(values.nets[net.index()] == Logic::One);
    bus.iter().rev().fold(BigUint::ZERO, push)
}

fn prove_product(netlist: &Netlist, nets: &Numbers<NetId>, ledger: &mut Ledger) -> Result<Method, Halt> {
    let (mut aig, lits) = Aig::of(netlist, ledger)?;
    let allowed = constraints::allowed(&mut aig, &[(netlist, &lits)], ledger)?;
    let numbers = nets.map(|net| lits[net.index()]);
    let is_allowed =
        |vector: &[bool]| Values::settle(netlist, vector.iter().map(|&bit| bit.into()).collect()).meets_constraints();
    match rewriting::decide(&aig, &numbers, ledger) {
        // Algebra speaks of all inputs. A circuit that is wrong on a forbidden one is compared gate by gate.
        Err(Halt::Witness(vector)) if !is_allowed(&vector) => {
            let sides = reference::add_to(&mut aig, &numbers, ledger)?;
            portfolio::decide(aig, &sides, allowed, ledger)
        }
        result => result,
    }
}
