//! Reads a Verilog module, and writes it as BLIF, a truth table and a schematic.

use gatesim::Format;
use std::error::Error;

const MAJORITY: &str = "
    module majority(input a, b, c, output y);
      assign y = a & b | c & (a | b);
    endmodule";

fn main() -> Result<(), Box<dyn Error>> {
    let majority = Format::Verilog.read(MAJORITY)?;
    for warning in majority.warnings() {
        println!("warning: {warning}");
    }

    let blif = Format::Blif.write(&majority)?;
    for (old, new) in blif.renames() {
        println!("`{old}` is written as `{new}`");
    }
    println!("{}", str::from_utf8(blif.bytes())?);

    let copy = Format::Blif.read(blif.bytes())?;
    println!("read back: {:?}\n", majority.prove_equivalent(&copy)?);

    println!("{}", majority.to_truth_table()?);
    print!("{}", majority.to_svg()?);
    Ok(())
}
