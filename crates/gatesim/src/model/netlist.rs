//! The validated circuit.
//!
//! Nets are numbered in evaluation order: the inputs in port order, then the latches, then constants and gates, each
//! after the nets that it reads.

use crate::model::fault::Warning;
use crate::model::gate::Gate;
use crate::model::graph::{Graph, NetId, Source};
use crate::model::interface::{Interface, PropertyKind};
use crate::model::logic::Logic;
use crate::model::signals::Signals;
use std::collections::BTreeMap;
use std::ops::Range;

/// A D flip-flop of a netlist.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Latch {
    /// Its output.
    pub net: NetId,
    /// The net that it samples at a clock edge.
    pub next: NetId,
    pub start: Logic,
}

/// A circuit in which every wire has one driver and every loop passes through a latch.
///
/// It comes from a [`Builder`](crate::Builder), from [`parts`](crate::parts) or from a file. Its ports are single bits;
/// those named `a[0]`, `a[1]`, … or `a0`, `a1`, … also form the bus `a`, with the lowest index least significant,
/// unless Verilog declared it like `[0:7]`. *Port order* is the order in which the inputs, or the outputs, were added
/// or declared; [`inputs`](Self::inputs) and [`outputs`](Self::outputs) list it.
///
/// It never changes, and every job starts from it:
///
/// | to | use |
/// |---|---|
/// | simulate | [`evaluate`](Self::evaluate), [`Simulator`](crate::Simulator), [`Compiled`](crate::Compiled) |
/// | find inputs from outputs | [`query`](Self::query) |
/// | prove | [`check`](Self::check), [`prove_equivalent`](Self::prove_equivalent), [`prove_multiplier`](Self::prove_multiplier) |
/// | prove over many cycles | [`prove_safe`](Self::prove_safe), [`prove_equivalent_clocked`](Self::prove_equivalent_clocked) |
/// | walk through it | [`nets`](Self::nets), [`inputs`](Self::inputs), [`outputs`](Self::outputs) |
/// | rewrite it | [`to_and_or_not`](Self::to_and_or_not), [`to_aig`](Self::to_aig) |
/// | save or draw it | [`Format::write`](crate::Format::write), [`to_svg`](Self::to_svg), [`to_dot`](Self::to_dot), [`to_truth_table`](Self::to_truth_table) |
///
/// ```
/// let adder = gatesim::parts::full_adder();
/// assert_eq!((adder.input_count(), adder.gate_count(), adder.depth()), (3, 5, 3));
/// assert_eq!(adder.evaluate(&[("a", 1), ("b", 1), ("cin", 0)])?.get("cout")?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Netlist {
    pub(crate) graph: Graph,
    pub(crate) interface: Interface,
    pub(crate) latch_count: usize,
    pub(crate) signals: Signals,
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

    /// How many constraints there are, from an AIGER file or [`Builder::assume`](crate::Builder::assume). Proofs,
    /// queries and truth tables cover just the inputs that make them all true; simulation takes any input.
    ///
    /// ```
    /// let netlist = gatesim::Format::AigerAscii.read("aag 2 2 0 1 0 0 1\n2\n4\n2\n4\n")?;
    /// assert_eq!(netlist.constraint_count(), 1);
    /// assert_eq!(netlist.query()?.solutions().collect::<Result<Vec<_>, _>>()?.len(), 2);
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
        self.sinks().map(|net| levels[net.index()]).max().unwrap_or(0)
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

    pub(crate) fn latches(&self) -> impl Iterator<Item = Latch> + '_ {
        self.latch_range().filter_map(|index| match self.graph.sources[index] {
            Source::Latch { next, start } => Some(Latch { net: NetId::new(index), next, start: start.value() }),
            _ => None,
        })
    }

    /// The nets that a cycle must compute: those that the latches sample, the outputs, and then the properties.
    pub(crate) fn sinks(&self) -> impl Iterator<Item = NetId> + '_ {
        self.latches().map(|latch| latch.next).chain(self.interface.observed())
    }

    /// The constants and gates, in evaluation order.
    pub(crate) fn logic(&self) -> impl Iterator<Item = (NetId, Source)> + '_ {
        (self.latch_range().end..self.graph.len()).map(|index| (NetId::new(index), self.graph.sources[index]))
    }
}
