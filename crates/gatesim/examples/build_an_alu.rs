//! Builds a unit that adds or ANDs two bytes, tries it, and proves it against a closure.

use gatesim::{Builder, parts};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut builder = Builder::new("alu");
    let (a, b) = (builder.input_bus("a", 8), builder.input_bus("b", 8));
    let mode = builder.input("mode");

    // A part takes its inputs as one list, in port order.
    let sum = builder.instance("adder", &parts::ripple_adder(8)?, &[&a[..], &b[..]].concat());
    let masked: Vec<_> = a.iter().zip(&b).map(|(&a, &b)| builder.and(a, b)).collect();
    let result = builder.instance("choice", &parts::multiplexer(8)?, &[&sum[..8], &masked[..], &[mode][..]].concat());
    builder.output_bus("result", &result);
    let alu = builder.build()?;
    println!("{} gates, {} deep", alu.gate_count(), alu.depth());

    let values = alu.evaluate(&[("a", 200), ("b", 100), ("mode", 0)])?;
    println!("200 + 100 wraps round to {}", values.get("result")?);

    let expected = |[a, b, mode]: [u128; 3]| [if mode == 0 { (a + b) % 256 } else { a & b }];
    println!("{:?}", alu.check(["a", "b", "mode"], ["result"], expected)?);
    Ok(())
}
