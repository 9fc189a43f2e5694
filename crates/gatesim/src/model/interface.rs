//! What a circuit shows to the outside: its ports, its properties and its warnings.

use crate::model::fault::Warning;
use crate::model::graph::{Name, NetId};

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
    /// The inputs, then the outputs.
    pub(crate) fn ports(&self) -> impl Iterator<Item = &Port> {
        self.inputs.iter().chain(&self.outputs)
    }

    /// Only for a netlist, since validation sorts the list.
    pub(crate) fn is_big_endian(&self, bus: &str) -> bool {
        self.big_endian.binary_search_by(|name| name.as_str().cmp(bus)).is_ok()
    }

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
