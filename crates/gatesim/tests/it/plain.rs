//! Random circuits, and the plain evaluator that every engine is held to.

use gatesim::{Builder, Driver, Gate, Logic, Netlist, Simulator, Vector, Wire};
use proptest::collection::vec;
use proptest::prelude::{Strategy, any};
use proptest::sample::{Index, select};
use search_support::random::Rng;
use std::ops::Range;

pub const GATES: [Gate; 8] = [Gate::And, Gate::Nand, Gate::Or, Gate::Nor, Gate::Xor, Gate::Xnor, Gate::Not, Gate::Buf];

const OUTPUTS: usize = 5;

/// Circuits with the inputs `in` and the outputs `out`. A failure shrinks to few gates.
pub fn circuits(inputs: Range<usize>, latches: Range<usize>, gates: Range<usize>) -> impl Strategy<Value = Netlist> {
    let gate = (select(GATES.to_vec()), vec(any::<Index>(), 1..5));
    let sink = || (any::<Index>(), any::<Index>());
    (inputs, vec(sink(), latches), vec(gate, gates), vec(sink(), OUTPUTS)).prop_map(
        |(inputs, latches, gates, outputs)| {
            let mut builder = Builder::new("random");
            let mut wires = builder.input_bus("in", inputs);
            let next = builder.bus("next", latches.len());
            wires.extend(next.iter().map(|&next| builder.latch(next, Logic::Zero)));
            wires.extend([false, true].map(|value| builder.constant(value)));
            for (gate, fanins) in gates {
                let arity = if matches!(gate, Gate::Not | Gate::Buf) { 1 } else { fanins.len() };
                let pins: Vec<Wire> = fanins[..arity].iter().map(|fanin| *fanin.get(&wires)).collect();
                wires.push(builder.gate(gate, &pins));
            }
            // The later of two wires, so that most gates matter.
            let late = |(a, b): &(Index, Index)| wires[a.index(wires.len()).max(b.index(wires.len()))];
            for (&next, source) in next.iter().zip(&latches) {
                builder.drive(next, Gate::Buf, &[late(source)]);
            }
            builder.output_bus("out", &outputs.iter().map(late).collect::<Vec<_>>());
            builder.build().unwrap()
        },
    )
}

/// One such circuit, for a test that needs an exact size or fixed cases.
pub fn random_circuit(seed: u64, inputs: usize, latches: usize, gates: usize) -> Netlist {
    let mut rng = Rng::new(seed);
    let mut builder = Builder::new("random");
    let mut wires = builder.input_bus("in", inputs);
    let next = builder.bus("next", latches);
    wires.extend(next.iter().map(|&next| builder.latch(next, Logic::Zero)));
    wires.extend([false, true].map(|value| builder.constant(value)));
    for _ in 0..gates {
        let gate = GATES[rng.index(8)];
        let arity = if matches!(gate, Gate::Not | Gate::Buf) { 1 } else { [1, 2, 2, 2, 3, 4][rng.index(6)] };
        let pins: Vec<_> = (0..arity).map(|_| wires[rng.index(wires.len())]).collect();
        wires.push(builder.gate(gate, &pins));
    }
    let mut late = || wires[wires.len() - 1 - rng.index(wires.len()).min(rng.index(wires.len()))];
    next.iter().for_each(|&next| builder.drive(next, Gate::Buf, &[late()]));
    builder.output_bus("out", &[(); OUTPUTS].map(|()| late()));
    builder.build().unwrap()
}

/// The outputs of the first cycle.
pub fn evaluate(netlist: &Netlist, inputs: &[Logic]) -> Vector {
    let mut values: Vec<bool> = Vec::new();
    for net in netlist.nets() {
        let ones = || net.fanins().filter(|fanin| values[fanin.index()]).count();
        values.push(match net.driver() {
            Driver::Input => inputs[net.index()] == Logic::One,
            Driver::Constant(value) => value,
            Driver::Latch(start) => start == Logic::One,
            Driver::Gate(Gate::And) => ones() == net.fanins().len(),
            Driver::Gate(Gate::Nand) => ones() != net.fanins().len(),
            Driver::Gate(Gate::Or | Gate::Buf) => ones() > 0,
            Driver::Gate(Gate::Nor | Gate::Not) => ones() == 0,
            Driver::Gate(Gate::Xor) => ones() % 2 == 1,
            _ => ones() % 2 == 0,
        });
    }
    netlist.outputs().map(|(_, net)| values[net.index()]).collect()
}

pub fn all_vectors(width: usize) -> Vec<Vector> {
    (0..1u32 << width).map(|number| (0..width).map(|bit| number >> bit & 1 == 1).collect()).collect()
}

pub fn random_vectors(width: usize, count: usize) -> Vec<Vector> {
    let mut rng = Rng::new(7);
    (0..count).map(|_| (0..width).map(|_| rng.below(2) == 1).collect()).collect()
}

/// The outputs of a clocked run on 24 random vectors.
pub fn trace(netlist: &Netlist) -> Vec<Vector> {
    let mut simulator = Simulator::new(netlist);
    random_vectors(netlist.input_count(), 24).iter().map(|vector| simulator.step(vector).unwrap()).collect()
}

pub fn port_names(netlist: &Netlist) -> Vec<&str> {
    netlist.inputs().chain(netlist.outputs()).map(|(name, _)| name).collect()
}

/// A combinational circuit with the gate on net `index` changed to another kind.
pub fn mutant(netlist: &Netlist, index: usize, choice: usize) -> Netlist {
    let mut builder = Builder::new("mutant");
    let mut wires: Vec<Wire> = netlist.inputs().map(|(name, _)| builder.input(name)).collect();
    for net in netlist.nets().skip(wires.len()) {
        let pins: Vec<_> = net.fanins().map(|fanin| wires[fanin.index()]).collect();
        wires.push(match net.driver() {
            Driver::Gate(gate) if net.index() == index => {
                builder.gate(GATES[..6].iter().copied().filter(|&other| other != gate).nth(choice % 5).unwrap(), &pins)
            }
            Driver::Gate(gate) => builder.gate(gate, &pins),
            other => builder.constant(other == Driver::Constant(true)),
        });
    }
    netlist.outputs().for_each(|(name, net)| builder.output(name, wires[net.index()]));
    builder.build().unwrap()
}
