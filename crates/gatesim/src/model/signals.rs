//! The index from a name to its nets. Buses are read from the names of their bits, so they survive every file format.

use crate::model::graph::{Graph, Name, NetId};
use crate::model::interface::Interface;
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// `a[3]` as `a` and 3.
pub(crate) fn split_index(name: &str) -> Option<(&str, i64)> {
    let (bus, digits) = name.strip_suffix(']')?.rsplit_once('[')?;
    let index = i64::from(digits.parse::<i32>().ok()?);
    (!bus.is_empty() && index.to_string() == digits).then_some((bus, index))
}

/// `a3` as `a` and 3.
pub(crate) fn split_digits(name: &str) -> Option<(&str, i64)> {
    let bus = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let index: i32 = name[bus.len()..].parse().ok()?;
    (!bus.is_empty()).then_some((bus, index.into()))
}

/// A wire or a bus.
#[derive(Clone, Debug)]
pub(crate) struct Signal {
    /// Least significant first.
    pub nets: Vec<NetId>,
    /// The indices of the most and the least significant bit, which Verilog writes `[left:right]`.
    pub left: i64,
    pub right: i64,
}

/// What each name stands for. Each table is made when first needed, so naming a port costs nothing per inner wire.
#[derive(Clone, Debug, Default)]
pub(crate) struct Signals {
    ports: OnceLock<Table>,
    wires: OnceLock<Table>,
}

impl Signals {
    /// Where meanings clash, ports come before inner wires.
    pub(crate) fn find(&self, name: &str, graph: &Graph, interface: &Interface) -> Option<&Signal> {
        let port = self.ports.get_or_init(|| Table::of_ports(interface)).0.get(name);
        port.or_else(|| self.wires.get_or_init(|| Table::of_wires(graph, interface)).0.get(name))
    }
}

/// A net whose name reads as a bit of a bus. The order is by bus, and then by index.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BusBit<'a> {
    bus: &'a str,
    index: i64,
    net: NetId,
}

#[derive(Clone, Debug, Default)]
struct Table(FxHashMap<Name, Signal>);

impl Table {
    /// Only ports form buses by trailing digits, since tools number unrelated inner wires `n1`, `n2` and so on.
    fn of_ports(interface: &Interface) -> Self {
        let named: Vec<_> = interface.ports().map(|port| (&port.name, port.net)).collect();
        let mut table = Self::of_single_bits(&named);
        table.add_buses(&named, split_index, |bus| interface.is_big_endian(bus));
        table.add_buses(&named, split_digits, |_| false);
        table
    }

    fn of_wires(graph: &Graph, interface: &Interface) -> Self {
        let named: Vec<_> = graph.named_nets().collect();
        let mut table = Self::of_single_bits(&named);
        table.add_buses(&named, split_index, |bus| interface.is_big_endian(bus));
        table
    }

    fn of_single_bits(named: &[(&Name, NetId)]) -> Self {
        let mut table = Self::default();
        for &(name, net) in named {
            table.0.entry(name.clone()).or_insert_with(|| Signal { nets: vec![net], left: 0, right: 0 });
        }
        table
    }

    /// Bits form a bus only if their indices leave no gap. A name that is already in the table keeps its meaning.
    fn add_buses(
        &mut self,
        named: &[(&Name, NetId)],
        split: fn(&str) -> Option<(&str, i64)>,
        is_big_endian: impl Fn(&str) -> bool,
    ) {
        let mut bits: Vec<_> = named
            .iter()
            .filter_map(|&(name, net)| split(name).map(|(bus, index)| BusBit { bus, index, net }))
            .collect();
        bits.sort_unstable();
        bits.dedup();
        for run in bits.chunk_by(|a, b| a.bus == b.bus) {
            let (name, lowest, highest) = (run[0].bus, run[0].index, run[run.len() - 1].index);
            if run.iter().zip(lowest..).any(|(bit, expected)| bit.index != expected) {
                continue;
            }
            let nets = run.iter().map(|bit| bit.net);
            let signal = if is_big_endian(name) {
                Signal { nets: nets.rev().collect(), left: lowest, right: highest }
            } else {
                Signal { nets: nets.collect(), left: highest, right: lowest }
            };
            self.0.entry(name.into()).or_insert(signal);
        }
    }
}
