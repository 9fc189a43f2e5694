//! Reads a netlist of library cells, and proves it equal to the Verilog that it was mapped from.

use gatesim::{Format, ReadOptions};
use std::error::Error;

const LIBERTY: &str = r#"
library (tiny) {
  cell (NAND2) { pin (A, B) { direction : input; } pin (Y) { direction : output; function : "!(A B)"; } }
  cell (XOR2)  { pin (A, B) { direction : input; } pin (Y) { direction : output; function : "A ^ B"; } }
}"#;

const MAPPED: &str = "
module adder(input a, b, carry, output [1:0] sum);
  XOR2  g1(.A(a), .B(b), .Y(odd)), g2(.A(odd), .B(carry), .Y(sum[0]));
  NAND2 g3(.A(a), .B(b), .Y(n1)), g4(.A(odd), .B(carry), .Y(n2)), g5(.A(n1), .B(n2), .Y(sum[1]));
endmodule";

const SOURCE: &str = "
module adder(input a, b, carry, output [1:0] sum);
  assign sum = a + b + carry;
endmodule";

fn main() -> Result<(), Box<dyn Error>> {
    let options = ReadOptions::default().with_library(LIBERTY)?;
    let mapped = Format::Verilog.read_with_options(MAPPED, &options)?;
    let source = Format::Verilog.read(SOURCE)?;
    println!("{} gates; equal to the source: {}", mapped.gate_count(), mapped.prove_equivalent(&source)?.is_proved());
    Ok(())
}
