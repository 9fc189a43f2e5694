//! The inputs, the outputs or the latches of a circuit, with their bits gathered into buses.

use crate::model::graph::NetId;
use crate::model::interface::Port;
use crate::model::netlist::Netlist;
use crate::model::signals::{split_digits, split_index};
use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

/// A bus, or a wire that is part of none.
#[derive(Clone, Debug)]
pub(crate) struct Group<'a> {
    pub name: &'a str,
    /// Least significant first.
    pub nets: Vec<NetId>,
}

/// The bus that a name would be a bit of.
fn bus_of(name: &str) -> Option<&str> {
    split_index(name).or_else(|| split_digits(name)).map(|(bus, _)| bus)
}

impl Netlist {
    pub(crate) fn input_groups(&self) -> Vec<Group<'_>> {
        self.port_groups(&self.interface.inputs)
    }

    pub(crate) fn output_groups(&self) -> Vec<Group<'_>> {
        self.port_groups(&self.interface.outputs)
    }

    /// Those without a name are left out.
    pub(crate) fn latch_groups(&self) -> Vec<Group<'_>> {
        let named = self.latches().filter_map(|latch| Some((self.graph.name(latch.net)?, latch.net)));
        self.groups(&named.collect_vec())
    }

    fn port_groups<'a>(&'a self, ports: &'a [Port]) -> Vec<Group<'a>> {
        self.groups(&ports.iter().map(|port| (&*port.name, port.net)).unique().collect_vec())
    }

    /// Each group stands where its first bit does.
    fn groups<'a>(&'a self, bits: &[(&'a str, NetId)]) -> Vec<Group<'a>> {
        let buses = self.whole_buses(bits);
        let mut listed = FxHashSet::default();
        let mut groups = Vec::new();
        for &(name, net) in bits {
            let alone = [net];
            let bus = bus_of(name).and_then(|bus| Some((bus, *buses.get(bus)?)));
            // A lone `n1` is no bus `n`, though a lone `n[0]` is.
            let (name, nets) =
                bus.filter(|(_, nets)| nets.len() > 1 || name.ends_with(']')).unwrap_or((name, &alone[..]));
            if listed.insert(name) {
                groups.push(Group { name, nets: nets.to_vec() });
            }
        }
        groups
    }

    /// The circuit's buses that consist of some of these bits and of nothing else. The inputs `G1` and `G2` and the
    /// output `G3` form a bus, but it is neither an input nor an output.
    fn whole_buses<'a>(&'a self, bits: &[(&'a str, NetId)]) -> FxHashMap<&'a str, &'a [NetId]> {
        let members = bits.iter().filter_map(|&(name, net)| Some((bus_of(name)?, net))).into_group_map();
        let whole = |(bus, nets): (&'a str, Vec<NetId>)| {
            let signal = self.find_signal(bus)?;
            signal.nets.iter().sorted().eq(nets.iter().sorted()).then_some((bus, &signal.nets[..]))
        };
        members.into_iter().filter_map(whole).collect()
    }
}
