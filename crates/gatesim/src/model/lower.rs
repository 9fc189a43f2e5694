//! The same circuit in fewer kinds of gate.

use crate::model::aig::Lit;
use crate::model::draft::Draft;
use crate::model::gate::{Fold, Gate};
use crate::model::graph::{NetId, Source};
use crate::model::ledger::Ledger;
use crate::model::netlist::Netlist;

impl Netlist {
    /// The same circuit in two-input AND and OR gates, inverters and constants, gate for gate.
    ///
    /// ```
    /// use gatesim::{Gate, parts};
    ///
    /// let lowered = parts::half_adder().to_and_or_not();
    /// assert!(!lowered.gate_counts().contains_key(&Gate::Xor));
    /// assert!(lowered.prove_equivalent(&parts::half_adder())?.is_proved());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn to_and_or_not(&self) -> Netlist {
        self.rewritten(|draft, gate, inputs| {
            let folded = inputs[1..].iter().fold(inputs[0], |a, &b| match gate.fold() {
                Fold::And => draft.gate(Gate::And, &[a, b]),
                Fold::Or => draft.gate(Gate::Or, &[a, b]),
                Fold::Xor => {
                    let (both, either) = (draft.gate(Gate::And, &[a, b]), draft.gate(Gate::Or, &[a, b]));
                    let not_both = draft.gate(Gate::Not, &[both]);
                    draft.gate(Gate::And, &[not_both, either])
                }
            });
            if gate.inverts() { draft.gate(Gate::Not, &[folded]) } else { folded }
        })
    }

    /// The same circuit as an and-inverter graph: constants are folded, equal gates shared and unused ones dropped.
    /// Ports and latches keep their names.
    ///
    /// ```
    /// use gatesim::{Gate, parts};
    ///
    /// // The carry is one of the three ANDs of the sum.
    /// assert_eq!(parts::half_adder().to_aig().gate_counts()[&Gate::And], 3);
    /// ```
    pub fn to_aig(&self) -> Netlist {
        let (aig, roots) = Ledger::unlimited(|ledger| self.trimmed_aig(ledger));
        let (mut draft, mut nets) = self.start_rewrite();
        // Node 0 is the constant, so the net of every other node is at one less.
        let net_of = |draft: &mut Draft, nets: &[NetId], lit: Lit| match lit.node() {
            0 => draft.constant(lit.is_inverted()),
            node => draft.invert_if(lit.is_inverted(), nets[node - 1]),
        };
        for node in aig.ands() {
            let inputs = aig.fanins(node).map(|lit| net_of(&mut draft, &nets, lit));
            nets.push(draft.gate(Gate::And, &inputs));
        }
        let mut map = nets[..aig.input_count()].to_vec();
        map.resize(self.graph.len(), NetId::new(0));
        for (net, root) in self.sinks().zip(roots) {
            map[net.index()] = net_of(&mut draft, &nets, root);
        }
        self.finish_rewrite(draft, &map)
    }

    /// The same circuit with exactly two inputs on each XOR, and two or more on each AND and OR.
    pub(crate) fn with_binary_xors(&self) -> Netlist {
        self.rewritten(|draft, gate, inputs| match *inputs {
            [only] => draft.gate(if gate.inverts() { Gate::Not } else { Gate::Buf }, &[only]),
            [first, ref middle @ .., last] if gate.fold() == Fold::Xor => {
                let sum = middle.iter().fold(first, |sum, &net| draft.gate(Gate::Xor, &[sum, net]));
                draft.gate(gate, &[sum, last])
            }
            _ => draft.gate(gate, inputs),
        })
    }

    /// A copy in which `replace` makes the net that stands for each gate.
    fn rewritten(&self, replace: impl Fn(&mut Draft, Gate, &[NetId]) -> NetId) -> Netlist {
        let (mut draft, mut map) = self.start_rewrite();
        for (old, source) in self.logic() {
            let new = match source {
                Source::Gate(gate, pins) => {
                    let inputs: Vec<_> = self.graph.pins(pins).iter().map(|net| map[net.index()]).collect();
                    replace(&mut draft, gate, &inputs)
                }
                constant => draft.add(constant),
            };
            if let Some(name) = &self.graph.names[old.index()] {
                draft.offer_name(new, name.clone());
            }
            map.push(new);
        }
        self.finish_rewrite(draft, &map)
    }

    /// A draft that has a net for each input and latch.
    fn start_rewrite(&self) -> (Draft, Vec<NetId>) {
        let mut draft = Draft::default();
        let names = &self.graph.names[..self.latch_range().end];
        let copy = |name: &Option<_>| match name {
            Some(name) => draft.fresh(std::sync::Arc::as_ref(name)),
            None => draft.open(),
        };
        let map = names.iter().map(copy).collect();
        (draft, map)
    }

    /// Drives the inputs and the latches, and moves the ports, by a `map` from the old nets to the new.
    fn finish_rewrite(&self, mut draft: Draft, map: &[NetId]) -> Netlist {
        for (net, source) in self.graph.iter().take(self.latch_range().end) {
            let source = draft.graph.import(&self.graph, source, map);
            draft.drive(map[net.index()], source);
        }
        draft.interface = self.interface.clone();
        draft.interface.map_nets(|net| map[net.index()]);
        draft.into_netlist()
    }
}
