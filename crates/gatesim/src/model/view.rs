//! Walking through a netlist from outside the crate.

use crate::model::gate::Gate;
use crate::model::graph::{NetId, Source};
use crate::model::interface::Port;
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use std::fmt;

/// One net of a [`Netlist`].
///
/// Use it to write an analysis or an exporter of your own. [`Netlist::nets`] gives each gate after its fanins, so one
/// pass is enough.
///
/// ```
/// use gatesim::{Driver, Gate, parts};
///
/// let adder = parts::half_adder();
/// let xor = adder.nets().find(|net| net.driver() == Driver::Gate(Gate::Xor)).ok_or("no XOR")?;
/// assert!(xor.fanins().map(|net| net.name()).eq([Some("a"), Some("b")]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy)]
pub struct Net<'a> {
    netlist: &'a Netlist,
    id: NetId,
}

/// What gives a [`Net`] its value.
///
/// [`Net`] has an example.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Driver {
    /// An input port.
    Input,
    /// A constant.
    Constant(bool),
    /// A latch, with its value in the first cycle.
    Latch(Logic),
    /// A gate.
    Gate(Gate),
}

impl<'a> Net<'a> {
    /// Its position in [`Netlist::nets`].
    pub fn index(self) -> usize {
        self.id.index()
    }

    /// Its name, if it has one.
    pub fn name(self) -> Option<&'a str> {
        self.netlist.graph.name(self.id)
    }

    /// What drives it.
    pub fn driver(self) -> Driver {
        match self.netlist.graph.sources[self.index()] {
            Source::Open | Source::Input => Driver::Input,
            Source::Constant(value) => Driver::Constant(value),
            Source::Latch { start, .. } => Driver::Latch(start.value()),
            Source::Gate(gate, _) => Driver::Gate(gate),
        }
    }

    /// The nets that its gate or latch reads.
    pub fn fanins(self) -> impl ExactSizeIterator<Item = Net<'a>> {
        let ids = match &self.netlist.graph.sources[self.index()] {
            Source::Latch { next, .. } => std::slice::from_ref(next),
            _ => self.netlist.graph.fanins(self.id),
        };
        ids.iter().map(move |&id| Net { id, ..self })
    }
}

impl fmt::Debug for Net<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Net").field(&self.index()).field(&self.name()).field(&self.driver()).finish()
    }
}

impl Netlist {
    /// Every net: the inputs, the latches, and then each constant or gate after the nets that it reads.
    pub fn nets(&self) -> impl ExactSizeIterator<Item = Net<'_>> {
        (0..self.graph.len()).map(|index| Net { netlist: self, id: NetId::new(index) })
    }

    /// The name and net of each input bit, in port order.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = (&str, Net<'_>)> {
        self.ports(&self.interface.inputs)
    }

    /// The name and net of each output bit, in port order.
    pub fn outputs(&self) -> impl ExactSizeIterator<Item = (&str, Net<'_>)> {
        self.ports(&self.interface.outputs)
    }

    fn ports<'a>(&'a self, ports: &'a [Port]) -> impl ExactSizeIterator<Item = (&'a str, Net<'a>)> {
        ports.iter().map(|port| (&*port.name, Net { netlist: self, id: port.net }))
    }
}
