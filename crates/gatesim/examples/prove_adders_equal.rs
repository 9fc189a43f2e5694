//! Proves two designs of adder equal, and finds the input that shows a planted fault in a third.

use gatesim::{Builder, Gate, Netlist, Simulator, Verdict, parts};
use std::error::Error;

const WIDTH: usize = 32;

/// An adder whose lowest bit is wrong when `a` is all ones.
fn faulty_adder() -> Result<Netlist, Box<dyn Error>> {
    let mut builder = Builder::new("faulty_adder");
    let inputs = [builder.input_bus("a", WIDTH), builder.input_bus("b", WIDTH)].concat();
    let mut sum = builder.instance("adder", &parts::ripple_adder(WIDTH)?, &inputs);
    let trigger = builder.gate(Gate::And, &inputs[..WIDTH]);
    sum[0] = builder.xor(sum[0], trigger);
    builder.output_bus("sum", &sum);
    Ok(builder.build()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let reference = parts::ripple_adder(WIDTH)?;
    for candidate in [parts::kogge_stone_adder(WIDTH)?, faulty_adder()?] {
        match candidate.prove_equivalent(&reference)? {
            Verdict::Proved(method) => println!("{}: equal, by {method:?}", candidate.name()),
            Verdict::Refuted(inputs) => {
                let mut simulator = Simulator::new(&candidate);
                simulator.set_inputs(&inputs)?;
                let values = simulator.values();
                let (a, b, sum) = (values.get("a")?, values.get("b")?, values.get("sum")?);
                println!("{}: {a} + {b} is not {sum}", candidate.name());
            }
            undecided => println!("{}: {undecided:?}", candidate.name()),
        }
    }
    Ok(())
}
