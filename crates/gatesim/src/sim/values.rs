//! The value of every wire at one moment.

use crate::model::netlist::Source;
use crate::{Logic, Netlist, SignalError, Vector};
use std::fmt;

/// The value of every wire of a circuit, once its gates have settled.
#[derive(Clone)]
pub struct Values<'a> {
    pub(crate) netlist: &'a Netlist,
    pub(crate) nets: Vec<Logic>,
}

impl<'a> Values<'a> {
    /// `nets` holds a value for each input and latch.
    pub(crate) fn settle(netlist: &'a Netlist, mut nets: Vec<Logic>) -> Self {
        nets.reserve(netlist.graph.len() - nets.len());
        for (_, source) in netlist.logic() {
            nets.push(match source {
                Source::Gate(gate, pins) => gate.apply(netlist.graph.pins(pins).iter().map(|net| nets[net.index()])),
                constant => matches!(constant, Source::Constant(true)).into(),
            });
        }
        Self { netlist, nets }
    }

    /// The number on a wire or bus.
    pub fn get(&self, name: &str) -> Result<u128, SignalError> {
        self.netlist.signal(name)?.iter().rev().try_fold(0u128, |number, net| {
            let bit = self.nets[net.index()].to_bool().ok_or_else(|| SignalError::Unknown(name.into()))?;
            Ok(number.checked_mul(2).ok_or_else(|| SignalError::TooWide(name.into()))? | u128::from(bit))
        })
    }

    /// The bits of a wire or bus, least significant first.
    pub fn bits(&self, name: &str) -> Result<Vector, SignalError> {
        Ok(self.netlist.signal(name)?.iter().map(|net| self.nets[net.index()]).collect())
    }

    /// Whether every one of the circuit's [constraints](Netlist::constraint_count) is known to hold.
    ///
    /// ```
    /// let netlist = gatesim::Format::AigerAscii.read("aag 1 1 0 1 0 0 1\n2\n2\n2\ni0 go\n")?;
    /// assert!(netlist.evaluate(&[("go", 1)])?.meets_constraints());
    /// assert!(!netlist.evaluate(&[("go", 0)])?.meets_constraints());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn meets_constraints(&self) -> bool {
        self.netlist.constraints().all(|net| self.nets[net.index()] == Logic::One)
    }

    /// The inputs, in port order.
    pub fn inputs(&self) -> Vector {
        self.nets[..self.netlist.input_count()].iter().copied().collect()
    }

    /// The outputs, in port order.
    pub fn outputs(&self) -> Vector {
        self.netlist.interface.outputs.iter().map(|port| self.nets[port.net.index()]).collect()
    }
}

impl fmt::Debug for Values<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Values({} -> {})", self.inputs(), self.outputs())
    }
}
