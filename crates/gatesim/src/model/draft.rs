//! A circuit under construction, shared by the builder and the readers. Faults are collected, and reported at the end.

use crate::model::fault::Fault;
use crate::model::gate::Gate;
use crate::model::graph::{Graph, Name, NetId, Source};
use crate::model::interface::{Interface, Port};
use crate::model::logic::Logic;
use rustc_hash::FxHashMap;

/// A byte offset in the file being read.
pub(crate) type Offset = usize;

#[derive(Clone, Debug, Default)]
pub(crate) struct Draft {
    pub graph: Graph,
    pub interface: Interface,
    /// The place that new nets and faults are attributed to.
    pub at: Offset,
    /// For each net, where it was driven, or else first mentioned.
    pub origins: Vec<Offset>,
    pub faults: Vec<(Offset, Fault)>,
    by_name: FxHashMap<Name, NetId>,
    inverses: FxHashMap<NetId, NetId>,
    constants: [Option<NetId>; 2],
}

impl Draft {
    pub(crate) fn new(name: &str) -> Self {
        Self { interface: Interface { name: name.into(), ..Interface::default() }, ..Self::default() }
    }

    /// A new net with no name and no driver.
    pub(crate) fn open(&mut self) -> NetId {
        self.graph.sources.push(Source::Open);
        self.graph.names.push(None);
        self.origins.push(self.at);
        NetId::new(self.graph.len() - 1)
    }

    pub(crate) fn find(&self, name: &str) -> Option<NetId> {
        self.by_name.get(name).copied()
    }

    /// The net of this name, which is made if there is none.
    pub(crate) fn named(&mut self, name: &str) -> NetId {
        self.find(name).unwrap_or_else(|| self.fresh(name))
    }

    /// A new net, which has this name unless another net does.
    pub(crate) fn fresh(&mut self, name: &str) -> NetId {
        let net = self.open();
        self.offer_name(net, name.into());
        net
    }

    /// Names a net, unless it has a name or the name is taken.
    pub(crate) fn offer_name(&mut self, net: NetId, name: Name) {
        if self.graph.name(net).is_none() && *self.by_name.entry(name.clone()).or_insert(net) == net {
            self.graph.names[net.index()] = Some(name);
        }
    }

    /// Gives a net this name, in place of any that it has. No other net may keep the name.
    pub(crate) fn rename(&mut self, net: NetId, name: Name) {
        self.by_name.insert(name.clone(), net);
        self.graph.names[net.index()] = Some(name);
    }

    /// What messages call a net.
    pub(crate) fn label(&self, net: NetId) -> String {
        self.graph.name(net).map_or_else(|| format!("#{}", net.index()), String::from)
    }

    pub(crate) fn fault(&mut self, fault: Fault) {
        self.faults.push((self.at, fault));
    }

    /// Gives a net its driver. A second one is a fault.
    pub(crate) fn drive(&mut self, net: NetId, source: Source) {
        if self.graph.is_open(net) {
            self.graph.sources[net.index()] = source;
            self.origins[net.index()] = self.at;
        } else {
            self.fault(Fault::MultiplyDriven(self.label(net)));
        }
    }

    pub(crate) fn drive_gate(&mut self, net: NetId, gate: Gate, inputs: &[NetId]) {
        if inputs.is_empty() || gate.is_unary() && inputs.len() > 1 {
            self.fault(Fault::Arity { gate, wire: self.label(net), inputs: inputs.len() });
        }
        let pins = self.graph.add_pins(inputs.iter().copied());
        self.drive(net, Source::Gate(gate, pins));
    }

    /// A new net with no name and this driver.
    pub(crate) fn add(&mut self, source: Source) -> NetId {
        let net = self.open();
        self.drive(net, source);
        net
    }

    pub(crate) fn gate(&mut self, gate: Gate, inputs: &[NetId]) -> NetId {
        let net = self.open();
        self.drive_gate(net, gate, inputs);
        net
    }

    pub(crate) fn latch(&mut self, next: NetId, start: Logic) -> NetId {
        self.add(Source::Latch { next, start: start.into() })
    }

    /// The one shared net of this constant.
    pub(crate) fn constant(&mut self, value: bool) -> NetId {
        let net = self.constants[usize::from(value)].unwrap_or_else(|| self.add(Source::Constant(value)));
        *self.constants[usize::from(value)].insert(net)
    }

    /// `net`, or the one shared inverter on it.
    pub(crate) fn invert_if(&mut self, invert: bool, net: NetId) -> NetId {
        if !invert {
            return net;
        }
        let inverse = self.inverses.get(&net).copied().unwrap_or_else(|| self.gate(Gate::Not, &[net]));
        self.inverses.insert(net, inverse);
        inverse
    }

    pub(crate) fn add_input(&mut self, name: &str, net: NetId) {
        self.drive(net, Source::Input);
        self.interface.inputs.push(Port { name: name.into(), net });
    }

    pub(crate) fn add_output(&mut self, name: &str, net: NetId) {
        self.interface.outputs.push(Port { name: name.into(), net });
    }

    /// Copies a sub-circuit in, and returns where each of its nets went. Those that are `bound` become the given nets,
    /// and the others are named `label.name`. A sub-circuit that is itself a draft has `origins`.
    pub(crate) fn embed(
        &mut self,
        label: &str,
        part: &Graph,
        origins: &[Offset],
        bound: &FxHashMap<NetId, NetId>,
    ) -> Vec<NetId> {
        let mut place = |(net, _): (NetId, Source)| {
            self.at = origins.get(net.index()).copied().unwrap_or(self.at);
            match (bound.get(&net), part.name(net)) {
                (Some(&outer), _) => outer,
                (None, Some(name)) => self.fresh(&format!("{label}.{name}")),
                (None, None) => self.open(),
            }
        };
        let map: Vec<_> = part.iter().map(&mut place).collect();
        for (net, source) in part.iter().filter(|(_, source)| !matches!(source, Source::Open | Source::Input)) {
            self.at = origins.get(net.index()).copied().unwrap_or(self.at);
            let source = self.graph.import(part, source, &map);
            self.drive(map[net.index()], source);
        }
        map
    }
}
