//! Proofs about clocked circuits, against a search of every reachable state with the plain simulator.

use crate::plain::{all_vectors, circuits};
use gatesim::{Builder, Driver, Gate, Logic, Netlist, Simulator, Vector};
use proptest::prelude::*;
use std::collections::BTreeSet;

/// The first cycle in which the outputs of `circuits` can be `wrong`. Their latches must be fed by the bus `next`.
fn first_failure(circuits: &[&Netlist], wrong: impl Fn(&[Vector]) -> bool) -> Option<usize> {
    let mut frontier = vec![circuits.iter().map(|circuit| Simulator::new(circuit)).collect::<Vec<_>>()];
    let (mut seen, mut cycle) = (BTreeSet::new(), 0);
    while !frontier.is_empty() {
        let mut reached = Vec::new();
        for (state, inputs) in itertools::iproduct!(&frontier, all_vectors(circuits[0].input_count())) {
            let mut state = state.clone();
            state.iter_mut().for_each(|simulator| simulator.set_inputs(&inputs).unwrap());
            let next: Vec<_> = state.iter().map(|simulator| simulator.values().bits("next").unwrap()).collect();
            let outputs: Vec<_> = state.iter_mut().map(|simulator| simulator.step(&inputs).unwrap()).collect();
            if wrong(&outputs) {
                return Some(cycle);
            }
            if seen.insert(next) {
                reached.push(state);
            }
        }
        (frontier, cycle) = (reached, cycle + 1);
    }
    None
}

/// A copy in which the gate on net `faulty`, if there is one, is inverted while all latches are high.
fn with_planted_bug(netlist: &Netlist, faulty: usize) -> Netlist {
    let mut builder = Builder::new("planted");
    let mut wires: Vec<_> = netlist.inputs().map(|(name, _)| builder.input(name)).collect();
    let next = builder.bus("next", netlist.latch_count());
    let latches: Vec<_> = next.iter().map(|&next| builder.latch(next, Logic::Zero)).collect();
    let trigger = builder.gate(Gate::And, &latches);
    wires.extend(latches);
    for net in netlist.nets().skip(wires.len()) {
        let pins: Vec<_> = net.fanins().map(|fanin| wires[fanin.index()]).collect();
        let wire = match net.driver() {
            Driver::Gate(gate) => builder.gate(gate, &pins),
            other => builder.constant(other == Driver::Constant(true)),
        };
        let wire = if net.index() == faulty { builder.xor(wire, trigger) } else { wire };
        if let Some(name) = net.name().filter(|name| name.starts_with("next[")) {
            let sampled = builder.wire(name);
            builder.drive(sampled, Gate::Buf, &[wire]);
        }
        wires.push(wire);
    }
    netlist.outputs().for_each(|(name, net)| builder.output(name, wires[net.index()]));
    builder.build().unwrap()
}

proptest! {
    #[test]
    fn equivalence_agrees_with_the_search(
        circuit in circuits(1..3, 2..6, 4..40),
        faulty in any::<prop::sample::Index>(),
    ) {
        let other = with_planted_bug(&circuit, faulty.index(circuit.nets().len()));
        let expected = first_failure(&[&circuit, &other], |outputs| outputs[0] != outputs[1]);
        let verdict = circuit.prove_equivalent_clocked(&other).unwrap();
        prop_assert_eq!(verdict.is_proved(), expected.is_none());
        prop_assert_eq!(verdict.trace().map(|trace| trace.inputs().len() - 1), expected);
        prop_assert!(verdict.trace().is_none_or(|trace| trace.is_shortest()));
    }

    #[test]
    fn safety_agrees_with_the_search(circuit in circuits(1..3, 2..7, 4..40)) {
        let mut builder = Builder::new("watched");
        let inputs = builder.input_bus("in", circuit.input_count());
        let outputs = builder.instance("design", &circuit, &inputs);
        let all_high = builder.gate(Gate::And, &outputs[..3]);
        builder.never("all_high", all_high);
        let expected = first_failure(&[&circuit], |outputs| outputs[0][..3] == [Logic::One; 3]);
        let verdict = builder.build().unwrap().prove_safe().unwrap();
        prop_assert_eq!(verdict.is_proved(), expected.is_none());
        prop_assert_eq!(verdict.trace().map(|trace| trace.inputs().len() - 1), expected);
    }
}
