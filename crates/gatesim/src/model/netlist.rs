//! The validated circuit.
//!
//! Nets are numbered in evaluation order: the inputs in port order, then the latches, then constants and gates, each
//! after the nets that it reads.

use super::bus::Signals;
use super::{Gate, Logic, Warning};
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

pub(crate) type Name = Arc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NetId(u32);

impl NetId {
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A gate's inputs, as a range of [`Graph::pins`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pins {
    start: u32,
    end: u32,
}

/// A latch's value in the first cycle. Only BLIF tells the last two apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    Zero,
    One,
    DontCare,
    Unknown,
}

impl Start {
    pub(crate) fn value(self) -> Logic {
        match self {
            Self::Zero => Logic::Zero,
            Self::One => Logic::One,
            Self::DontCare | Self::Unknown => Logic::X,
        }
    }
}

impl From<Logic> for Start {
    fn from(value: Logic) -> Self {
        match value {
            Logic::Zero => Self::Zero,
            Logic::One => Self::One,
            Logic::X => Self::DontCare,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    /// Undriven, which only a draft's nets can be.
    Open,
    Input,
    Constant(bool),
    Latch {
        next: NetId,
        start: Start,
    },
    Gate(Gate, Pins),
}

#[derive(Clone, Debug)]
pub(crate) struct Port {
    pub name: Name,
    pub net: NetId,
}

/// The sections that AIGER 1.9 adds, in the order of its header.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PropertyKind {
    Bad,
    Constraint,
    Justice,
    Fairness,
}

#[derive(Clone, Debug)]
pub(crate) struct Property {
    pub kind: PropertyKind,
    pub name: Option<Name>,
    pub nets: Vec<NetId>,
}

/// The nets of a draft or of a netlist.
#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub sources: Vec<Source>,
    pub names: Vec<Option<Name>>,
    pub pins: Vec<NetId>,
}

impl Graph {
    pub(crate) fn len(&self) -> usize {
        self.sources.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (NetId, Source)> + '_ {
        self.sources.iter().enumerate().map(|(index, &source)| (NetId::new(index), source))
    }

    pub(crate) fn name(&self, net: NetId) -> Option<&str> {
        self.names[net.index()].as_deref()
    }

    pub(crate) fn pins(&self, pins: Pins) -> &[NetId] {
        &self.pins[pins.start as usize..pins.end as usize]
    }

    /// The nets that `net` reads within one cycle.
    pub(crate) fn fanins(&self, net: NetId) -> &[NetId] {
        match self.sources[net.index()] {
            Source::Gate(_, pins) => self.pins(pins),
            _ => &[],
        }
    }

    pub(crate) fn add_pins(&mut self, nets: impl IntoIterator<Item = NetId>) -> Pins {
        let start = self.pins.len() as u32;
        self.pins.extend(nets);
        Pins { start, end: self.pins.len() as u32 }
    }

    /// A source of `other`, with the nets that it reads translated by `map`.
    pub(crate) fn import(&mut self, other: &Self, source: Source, map: &[NetId]) -> Source {
        match source {
            Source::Latch { next, start } => Source::Latch { next: map[next.index()], start },
            Source::Gate(gate, pins) => {
                Source::Gate(gate, self.add_pins(other.pins(pins).iter().map(|net| map[net.index()])))
            }
            _ => source,
        }
    }
}

/// Everything about a circuit but its nets.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interface {
    pub name: String,
    pub inputs: Vec<Port>,
    pub outputs: Vec<Port>,
    pub properties: Vec<Property>,
    /// The name that a file gave to the implicit clock.
    pub clock: Option<Name>,
    /// Buses whose lowest index is the most significant bit, as in Verilog's `[0:7]`.
    pub big_endian: Vec<String>,
    pub warnings: Vec<Warning>,
}

impl Interface {
    pub(crate) fn map_nets(&mut self, mut map: impl FnMut(NetId) -> NetId) {
        let ports = self.inputs.iter_mut().chain(&mut self.outputs).map(|port| &mut port.net);
        for net in ports.chain(self.properties.iter_mut().flat_map(|property| &mut property.nets)) {
            *net = map(*net);
        }
    }

    /// Keeps the order of the buses of a part whose wires are now named `label.name`.
    pub(crate) fn inherit_bus_order(&mut self, label: &str, part: &Self) {
        self.big_endian.extend(part.big_endian.iter().map(|bus| format!("{label}.{bus}")));
    }

    /// The nets of the outputs, then those of the properties.
    pub(crate) fn observed(&self) -> impl Iterator<Item = NetId> + '_ {
        let properties = self.properties.iter().flat_map(|property| property.nets.iter().copied());
        self.outputs.iter().map(|port| port.net).chain(properties)
    }
}

/// A circuit in which every wire has one driver and every loop passes through a latch.
///
/// It comes from a [`Builder`](crate::Builder), from [`parts`](crate::parts) or from a file. Its ports are single bits;
/// those named `a[0]`, `a[1]`, … or `a0`, `a1`, … also form the bus `a`, with the lowest index least significant.
#[derive(Clone, Debug)]
pub struct Netlist {
    pub(crate) graph: Graph,
    pub(crate) interface: Interface,
    pub(super) latch_count: usize,
    pub(super) signals: Signals,
}

impl Netlist {
    /// The name of the circuit.
    pub fn name(&self) -> &str {
        &self.interface.name
    }

    /// How many input bits there are. The clock is not one.
    pub fn input_count(&self) -> usize {
        self.interface.inputs.len()
    }

    /// How many output bits there are.
    pub fn output_count(&self) -> usize {
        self.interface.outputs.len()
    }

    /// How many latches (D flip-flops) there are.
    pub fn latch_count(&self) -> usize {
        self.latch_count
    }

    /// How many constraints there are, which only an AIGER file can state. Proofs, queries and truth tables cover just
    /// the inputs that make them all true; simulation takes any input.
    ///
    /// ```
    /// let netlist = gatesim::Format::AigerAscii.read("aag 2 2 0 1 0 0 1\n2\n4\n2\n4\n")?;
    /// assert_eq!(netlist.constraint_count(), 1);
    /// assert_eq!(netlist.query()?.solutions().count(), 2);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn constraint_count(&self) -> usize {
        self.constraints().count()
    }

    /// How many gates there are.
    pub fn gate_count(&self) -> usize {
        self.gates().count()
    }

    /// How many gates there are of each kind that occurs.
    pub fn gate_counts(&self) -> BTreeMap<Gate, usize> {
        let mut counts = BTreeMap::new();
        self.gates().for_each(|gate| *counts.entry(gate).or_default() += 1);
        counts
    }

    /// The most gates on a path that ends at an output or a latch.
    pub fn depth(&self) -> usize {
        let levels = self.levels();
        let ends = self.interface.observed().chain(self.latches().map(|(_, next, _)| next));
        ends.map(|net| levels[net.index()]).max().unwrap_or(0)
    }

    /// What was odd about the circuit or its file.
    pub fn warnings(&self) -> &[Warning] {
        &self.interface.warnings
    }

    fn gates(&self) -> impl Iterator<Item = Gate> + '_ {
        self.graph.sources.iter().filter_map(|source| match source {
            Source::Gate(gate, _) => Some(*gate),
            _ => None,
        })
    }

    /// For each net, the most gates on a path to it.
    pub(crate) fn levels(&self) -> Vec<usize> {
        let mut levels = Vec::with_capacity(self.graph.len());
        for (net, _) in self.graph.iter() {
            levels.push(self.graph.fanins(net).iter().map(|fanin| levels[fanin.index()] + 1).max().unwrap_or(0));
        }
        levels
    }

    /// The nets that must be high for an input to be allowed.
    pub(crate) fn constraints(&self) -> impl Iterator<Item = NetId> + '_ {
        let constraints = self.interface.properties.iter().filter(|property| property.kind == PropertyKind::Constraint);
        constraints.flat_map(|property| property.nets.iter().copied())
    }

    pub(crate) fn latch_range(&self) -> Range<usize> {
        self.input_count()..self.input_count() + self.latch_count
    }

    /// Each latch's net, the net that it samples, and its first value.
    pub(crate) fn latches(&self) -> impl Iterator<Item = (NetId, NetId, Logic)> + '_ {
        self.latch_range().filter_map(|index| match self.graph.sources[index] {
            Source::Latch { next, start } => Some((NetId::new(index), next, start.value())),
            _ => None,
        })
    }

    /// The constants and gates, in evaluation order.
    pub(crate) fn logic(&self) -> impl Iterator<Item = (NetId, Source)> + '_ {
        (self.latch_range().end..self.graph.len()).map(|index| (NetId::new(index), self.graph.sources[index]))
    }
}
