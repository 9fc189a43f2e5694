//! The value of every wire at one moment.

use crate::model::bus::SignalError;
use crate::model::graph::Source;
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use crate::model::vector::Vector;
use std::fmt;

/// The value of every wire of a circuit, once its gates have settled.
///
/// [`Netlist::evaluate`], [`Simulator::values`](crate::Simulator::values) and a [`Query`](crate::Query) give one. Any
/// port, named wire or bus can be read from it.
///
/// ```
/// let adder = gatesim::parts::ripple_adder(4)?;
/// let values = adder.evaluate(&[("a", 9), ("b", 3)])?;
/// assert_eq!(values.get("sum")?, 12);
/// assert_eq!(values.get("sum[2]")?, 1);
/// assert_eq!(values.bits("sum")?.to_string(), "00110");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    ///
    /// # Errors
    ///
    /// If nothing has this name, a bit is unknown, or the number needs more than 128 bits. [`bits`](Self::bits) reads
    /// the last two.
    pub fn get(&self, name: &str) -> Result<u128, SignalError> {
        self.netlist.signal(name)?.iter().rev().try_fold(0u128, |number, net| {
            let bit = self.nets[net.index()].to_bool().ok_or_else(|| SignalError::Unknown(name.into()))?;
            Ok(number.checked_mul(2).ok_or_else(|| SignalError::TooWide(name.into()))? | u128::from(bit))
        })
    }

    /// The bits of a wire or bus, least significant first.
    ///
    /// # Errors
    ///
    /// If no wire or bus has this name.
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
