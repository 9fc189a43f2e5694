//! From a draft to a netlist: finds undriven wires and loops, and puts the nets in evaluation order.

use crate::model::draft::{Draft, Offset};
use crate::model::fault::{Fault, Warning};
use crate::model::graph::{Graph, NetId, Source};
use crate::model::netlist::Netlist;
use crate::model::signals::Signals;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, PartialEq)]
enum Visit {
    New,
    OnPath,
    Done,
}

impl Draft {
    /// The netlist, or at least one fault, in file order.
    pub(crate) fn validate(mut self) -> Result<Netlist, Vec<(Offset, Fault)>> {
        self.check_port_names();
        self.check_open_nets();
        let mut order = self.sorted().unwrap_or_else(|fault| {
            self.faults.push(fault);
            Vec::new()
        });
        if !self.faults.is_empty() {
            self.faults.sort_by_key(|&(at, _)| at);
            return Err(self.faults);
        }
        self.drop_floating(&mut order);
        Ok(self.renumbered(&order))
    }

    /// For a draft that is well formed by construction.
    pub(crate) fn into_netlist(self) -> Netlist {
        self.validate().unwrap_or_else(|faults| unreachable!("a generated circuit is malformed: {faults:?}"))
    }

    /// Takes the undriven nets, and all that they feed, out of an evaluation order. None of them is live.
    fn drop_floating(&self, order: &mut Vec<NetId>) {
        let mut floating = vec![false; self.graph.len()];
        for &net in order.iter() {
            floating[net.index()] =
                self.graph.is_open(net) || self.graph.fanins(net).iter().any(|fanin| floating[fanin.index()]);
        }
        order.retain(|net| !floating[net.index()]);
    }

    /// The netlist that has just these nets, numbered in this order.
    fn renumbered(mut self, order: &[NetId]) -> Netlist {
        let mut map = vec![NetId::new(0); self.graph.len()];
        for (index, net) in order.iter().enumerate() {
            map[net.index()] = NetId::new(index);
        }
        let mut graph = Graph::default();
        for net in order {
            let source = graph.import(&self.graph, self.graph.sources[net.index()], &map);
            graph.sources.push(source);
            graph.names.push(self.graph.names[net.index()].take());
        }
        let mut interface = self.interface;
        interface.map_nets(|net| map[net.index()]);
        interface.big_endian.sort_unstable();
        let latch_count = graph.sources.iter().filter(|source| matches!(source, Source::Latch { .. })).count();
        Netlist { graph, interface, latch_count, signals: Signals::default() }
    }

    /// A name may be listed twice, if it is the same net both times.
    fn check_port_names(&mut self) {
        for ports in [&self.interface.inputs, &self.interface.outputs] {
            let mut nets = FxHashMap::default();
            for port in ports.iter().filter(|port| *nets.entry(&port.name).or_insert(port.net) != port.net) {
                self.faults.push((self.origins[port.net.index()], Fault::DuplicatePort(port.name.to_string())));
            }
        }
    }

    /// For each net, whether it reaches an output or a latch.
    pub(crate) fn live_nets(&self) -> Vec<bool> {
        let sampled = self.graph.sources.iter().filter_map(|source| match source {
            Source::Latch { next, .. } => Some(*next),
            _ => None,
        });
        let mut pending: Vec<_> = self.interface.observed().chain(sampled).collect();
        let mut live = vec![false; self.graph.len()];
        while let Some(net) = pending.pop() {
            if !std::mem::replace(&mut live[net.index()], true) {
                pending.extend(self.graph.fanins(net));
            }
        }
        live
    }

    /// Ties to 0 each undriven wire that would be a fault, with a warning.
    pub(crate) fn tie_undriven(&mut self) {
        for (index, is_live) in self.live_nets().into_iter().enumerate() {
            if is_live && matches!(self.graph.sources[index], Source::Open) {
                self.graph.sources[index] = Source::Constant(false);
                self.interface.warnings.push(Warning::TiedToZero(self.label(NetId::new(index))));
            }
        }
    }

    fn check_open_nets(&mut self) {
        let live = self.live_nets();
        let mut read = vec![false; self.graph.len()];
        self.graph.pins.iter().for_each(|net| read[net.index()] = true);
        for (net, _) in self.graph.iter().filter(|(_, source)| matches!(source, Source::Open)) {
            if live[net.index()] {
                self.faults.push((self.origins[net.index()], Fault::Undriven(self.label(net))));
            } else if read[net.index()] && self.graph.names[net.index()] != self.interface.clock {
                self.interface.warnings.push(Warning::Undriven(self.label(net)));
            }
        }
    }

    /// The nets in evaluation order, or a loop, by depth-first search. The path is a stack of our own, since a circuit
    /// may be millions of gates deep. A fanin that is already on the path closes a loop.
    fn sorted(&self) -> Result<Vec<NetId>, (Offset, Fault)> {
        let inputs = self.interface.inputs.iter().map(|port| port.net);
        let latches = self.graph.iter().filter(|(_, source)| matches!(source, Source::Latch { .. }));
        let mut visits = vec![Visit::New; self.graph.len()];
        let mut order = Vec::with_capacity(self.graph.len());
        let mut path = Vec::new();
        // Starting from the inputs and the latches gives them the first numbers.
        let roots = inputs.chain(latches.chain(self.graph.iter()).map(|(net, _)| net));
        for root in roots {
            if visits[root.index()] == Visit::New {
                path.push((root, self.graph.fanins(root).iter()));
            }
            while let Some((net, fanins)) = path.last_mut() {
                visits[net.index()] = Visit::OnPath;
                match fanins.find(|fanin| visits[fanin.index()] != Visit::Done) {
                    Some(&fanin) if visits[fanin.index()] == Visit::New => {
                        path.push((fanin, self.graph.fanins(fanin).iter()));
                    }
                    Some(&fanin) => {
                        let cycle = path.iter().map(|&(net, _)| net).skip_while(|&net| net != fanin);
                        return Err((self.origins[fanin.index()], self.loop_fault(cycle.collect())));
                    }
                    None => {
                        visits[net.index()] = Visit::Done;
                        order.push(*net);
                        path.pop();
                    }
                }
            }
        }
        Ok(order)
    }

    fn loop_fault(&self, mut cycle: Vec<NetId>) -> Fault {
        if cycle.iter().any(|&net| self.graph.name(net).is_some()) {
            cycle.retain(|&net| self.graph.name(net).is_some());
        }
        Fault::Loop(cycle.iter().rev().map(|&net| self.label(net)).collect())
    }
}
