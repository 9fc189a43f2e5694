//! Gives every port and net a name that a format allows and that nothing else has.

use crate::formats::written::Written;
use crate::model::graph::{Name, NetId};
use crate::model::namer::Namer;
use crate::model::netlist::Netlist;
use rustc_hash::FxHashMap;

/// Names for a format in which ports and nets share one name space.
#[derive(Debug)]
pub(crate) struct Names {
    pub namer: Namer,
    nets: Vec<Name>,
    pub outputs: Vec<Name>,
    /// The outputs that are not named as their nets are, and so need a buffer.
    pub buffers: Vec<(Name, NetId)>,
}

impl Names {
    /// If `shared_ports`, one name may be both an input and an output, or an output twice. Only an input's name may
    /// start with one of the `keywords`.
    pub(crate) fn new(
        netlist: &Netlist,
        allowed: fn(char) -> bool,
        keywords: &'static [&'static str],
        shared_ports: bool,
    ) -> Self {
        let (graph, interface) = (&netlist.graph, &netlist.interface);
        let ports = interface.ports().map(|port| &port.name);
        let mut namer = Namer::new(allowed, ports.chain(graph.names.iter().flatten()).cloned());
        let mut nets: Vec<Option<Name>> = vec![None; graph.len()];
        // The name that each port was written with, by its own name and net.
        let mut given = FxHashMap::default();
        for port in &interface.inputs {
            let name = nets[port.net.index()].insert(namer.claim(&port.name));
            given.insert((&port.name, port.net), name.clone());
        }
        namer.forbid_prefixes(keywords);
        let (mut outputs, mut buffers) = (Vec::new(), Vec::new());
        for port in &interface.outputs {
            if let Some(name) = given.get(&(&port.name, port.net)).filter(|_| shared_ports) {
                outputs.push(name.clone());
                continue;
            }
            let name = namer.claim(&port.name);
            // An output lends its name to its net, unless that has another already.
            match &mut nets[port.net.index()] {
                slot @ None if graph.name(port.net).is_none_or(|own| *own == *port.name) => *slot = Some(name.clone()),
                _ => buffers.push((name.clone(), port.net)),
            }
            given.insert((&port.name, port.net), name.clone());
            outputs.push(name);
        }
        let name_of = |(index, name): (usize, Option<Name>)| match (name, &graph.names[index]) {
            (Some(name), _) => name,
            (None, Some(own)) => namer.claim(own),
            (None, None) => namer.invent(&format!("n{index}")),
        };
        let nets = nets.into_iter().enumerate().map(name_of).collect();
        Self { namer, nets, outputs, buffers }
    }

    /// A file that was written with these names.
    pub(crate) fn written(self, text: String) -> Written {
        Written::new(text.into_bytes(), self.namer.into_renames())
    }

    pub(crate) fn net(&self, net: NetId) -> &str {
        &self.nets[net.index()]
    }

    pub(crate) fn inputs(&self, netlist: &Netlist) -> &[Name] {
        &self.nets[..netlist.input_count()]
    }
}
