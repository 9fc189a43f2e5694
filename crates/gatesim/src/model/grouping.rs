//! The inputs, the outputs or the latches of a circuit, with their bits gathered into buses.

use crate::model::graph::NetId;
use crate::model::interface::Port;
use crate::model::netlist::Netlist;
use crate::model::signals::{split_digits, split_index};
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// A bus, or a wire that is part of none.
#[derive(Clone, Debug)]
pub(crate) struct Group<'a> {
    pub name: &'a str,
    /// Least significant first.
    pub nets: Vec<NetId>,
    /// Where each of them stands among the inputs, the outputs or the named latches.
    pub positions: Vec<usize>,
}

/// A port or a named latch.
#[derive(Clone, Copy)]
struct Bit<'a> {
    name: &'a str,
    net: NetId,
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
        let named = self.latches().filter_map(|latch| Some(Bit { name: self.graph.name(latch.net)?, net: latch.net }));
        self.groups(&named.collect_vec())
    }

    fn port_groups<'a>(&self, ports: &'a [Port]) -> Vec<Group<'a>> {
        self.groups(&ports.iter().map(|port| Bit { name: &port.name, net: port.net }).collect_vec())
    }

    /// Each group stands where its first bit does. An output that is listed twice is in one group.
    fn groups<'a>(&self, bits: &[Bit<'a>]) -> Vec<Group<'a>> {
        let distinct = (0..bits.len()).unique_by(|&position| bits[position].name).collect_vec();
        let mut groups = self.whole_buses(bits, &distinct);
        let mut is_in_bus = vec![false; bits.len()];
        groups.iter().flat_map(|bus| &bus.positions).for_each(|&position| is_in_bus[position] = true);
        for position in distinct.into_iter().filter(|&position| !is_in_bus[position]) {
            let Bit { name, net } = bits[position];
            groups.push(Group { name, nets: vec![net], positions: vec![position] });
        }
        groups.sort_by_cached_key(|group| group.positions.iter().copied().min());
        groups
    }

    /// The circuit's buses that consist of bits at these positions and of nothing else. The inputs `G1` and `G2` and
    /// the output `G3` form a bus, but it is neither an input nor an output.
    fn whole_buses<'a>(&self, bits: &[Bit<'a>], positions: &[usize]) -> Vec<Group<'a>> {
        let mut members: FxHashMap<&str, Vec<(i64, usize)>> = FxHashMap::default();
        for &position in positions {
            let name = bits[position].name;
            if let Some((bus, index)) = split_index(name).or_else(|| split_digits(name)) {
                members.entry(bus).or_default().push((index, position));
            }
        }
        let whole = |(name, members): (&'a str, Vec<(i64, usize)>)| {
            let signal = self.find_signal(name)?;
            let mut positions = members.into_iter().sorted().map(|(_, position)| position).collect_vec();
            if signal.left < signal.right {
                positions.reverse();
            }
            // A lone `n1` is no bus `n`, though a lone `n[0]` is.
            let looks_like_bus = positions.len() > 1 || bits[positions[0]].name.ends_with(']');
            let nets = positions.iter().map(|&position| bits[position].net).collect_vec();
            (looks_like_bus && nets == signal.nets).then_some(Group { name, nets, positions })
        };
        members.into_iter().filter_map(whole).collect()
    }
}
