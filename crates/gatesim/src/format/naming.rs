//! Gives every port and net a name that a format allows and that nothing else has.

use super::Written;
use crate::Netlist;
use crate::model::netlist::{Name, NetId};
use rustc_hash::{FxHashMap, FxHashSet};

/// Hands out distinct names. A name that needs no change is never given to something else.
#[derive(Debug)]
pub(crate) struct Namer {
    allowed: fn(char) -> bool,
    /// No name may start with one of these.
    keywords: &'static [&'static str],
    reserved: FxHashSet<Name>,
    taken: FxHashSet<Name>,
    suffixes: FxHashMap<String, usize>,
    renames: Vec<(String, String)>,
}

impl Namer {
    pub(crate) fn new(allowed: fn(char) -> bool, reserved: impl IntoIterator<Item = Name>) -> Self {
        let reserved = reserved.into_iter().collect();
        Self {
            allowed,
            keywords: &[],
            reserved,
            taken: FxHashSet::default(),
            suffixes: FxHashMap::default(),
            renames: Vec::new(),
        }
    }

    /// `name` with `_` for each character that is not allowed.
    pub(crate) fn clean(&self, name: &str) -> String {
        let prefix = if self.starts_badly(name) { "_" } else { "" };
        prefix.to_string() + &name.replace(|c| !(self.allowed)(c), "_")
    }

    fn starts_badly(&self, name: &str) -> bool {
        name.is_empty() || self.keywords.iter().any(|keyword| name.starts_with(keyword))
    }

    /// A name like `hint` that nothing has or will ask for.
    pub(crate) fn invent(&mut self, hint: &str) -> Name {
        let base = self.clean(hint);
        let mut name = Name::from(base.as_str());
        while self.reserved.contains(&name) || !self.taken.insert(name.clone()) {
            let suffix = self.suffixes.entry(base.clone()).or_default();
            *suffix += 1;
            name = format!("{base}_{suffix}").into();
        }
        name
    }

    /// `name` if it is allowed and free, and otherwise a replacement.
    pub(crate) fn claim(&mut self, name: &Name) -> Name {
        if !self.starts_badly(name) && name.chars().all(self.allowed) && self.taken.insert(name.clone()) {
            return name.clone();
        }
        let replacement = self.invent(name);
        self.renames.push((name.to_string(), replacement.to_string()));
        replacement
    }

    pub(super) fn written(self, bytes: impl Into<Vec<u8>>) -> Written {
        Written::new(bytes.into(), self.renames)
    }
}

/// Names for a format in which ports and nets share one name space.
#[derive(Debug)]
pub(super) struct Names {
    pub namer: Namer,
    nets: Vec<Name>,
    pub outputs: Vec<Name>,
    /// The outputs that are not named as their nets are, and so need a buffer.
    pub buffers: Vec<(Name, NetId)>,
}

impl Names {
    /// If `shared_ports`, one name may be both an input and an output, or an output twice. Only an input's name may
    /// start with one of the `keywords`.
    pub(super) fn new(
        netlist: &Netlist,
        allowed: fn(char) -> bool,
        keywords: &'static [&'static str],
        shared_ports: bool,
    ) -> Self {
        let (graph, interface) = (&netlist.graph, &netlist.interface);
        let ports = interface.inputs.iter().chain(&interface.outputs).map(|port| &port.name);
        let mut namer = Namer::new(allowed, ports.chain(graph.names.iter().flatten()).cloned());
        let mut nets: Vec<Option<Name>> = vec![None; graph.len()];
        let mut given = FxHashMap::default();
        for port in &interface.inputs {
            let name = nets[port.net.index()].insert(namer.claim(&port.name));
            given.insert((&port.name, port.net), name.clone());
        }
        namer.keywords = keywords;
        let (mut outputs, mut buffers) = (Vec::new(), Vec::new());
        for port in &interface.outputs {
            if let Some(name) = given.get(&(&port.name, port.net)).filter(|_| shared_ports) {
                outputs.push(name.clone());
                continue;
            }
            let name = namer.claim(&port.name);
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

    pub(super) fn net(&self, net: NetId) -> &str {
        &self.nets[net.index()]
    }

    pub(super) fn inputs(&self, netlist: &Netlist) -> &[Name] {
        &self.nets[..netlist.input_count()]
    }
}
