//! Counts the stuck-at-0 faults of a multiplier that a batch of test vectors detects.

use gatesim::{BuildError, Builder, Compiled, Driver, Netlist, Vector, Wire, parts};
use std::error::Error;

/// A copy of a combinational circuit, in which the gate on the net `stuck` always gives 0.
fn stuck_at_zero(circuit: &Netlist, stuck: usize) -> Result<Netlist, BuildError> {
    let mut builder = Builder::new("faulty");
    // The inputs are the first nets, and every gate comes after its fanins.
    let mut wires: Vec<Wire> = circuit.inputs().map(|(name, _)| builder.input(name)).collect();
    for net in circuit.nets().skip(circuit.input_count()) {
        let fanins: Vec<_> = net.fanins().map(|fanin| wires[fanin.index()]).collect();
        wires.push(match net.driver() {
            Driver::Gate(gate) if net.index() != stuck => builder.gate(gate, &fanins),
            driver => builder.constant(driver == Driver::Constant(true)),
        });
    }
    for (name, net) in circuit.outputs() {
        builder.output(name, wires[net.index()]);
    }
    builder.build()
}

fn main() -> Result<(), Box<dyn Error>> {
    let circuit = parts::array_multiplier(4)?;
    let gates: Vec<_> = circuit.nets().filter(|net| matches!(net.driver(), Driver::Gate(_))).collect();

    let vectors: Vec<Vector> = vec!["1111 1111".parse()?, "1010 0110".parse()?, "0111 1101".parse()?];
    let expected = Compiled::new(&circuit).run(&vectors)?;
    let mut detected = 0;
    for gate in &gates {
        let faulty = stuck_at_zero(&circuit, gate.index())?;
        if Compiled::new(&faulty).run(&vectors)? != expected {
            detected += 1;
        }
    }
    println!("{} vectors detect {detected} of {} faults", vectors.len(), gates.len());
    Ok(())
}
