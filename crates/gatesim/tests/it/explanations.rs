//! How verdicts print.

use gatesim::{Builder, Format, Gate, Netlist, Verdict, parts};

/// `y` is `a`, except that its lowest bit is inverted when `a` is all ones and `go` is high.
fn nearly_a_wire(width: usize, is_faulty: bool) -> Netlist {
    let mut builder = Builder::new("wire");
    let (mut bits, go) = (builder.input_bus("a", width), builder.input("go"));
    if is_faulty {
        let trigger = builder.gate(Gate::And, &[&bits[..], &[go][..]].concat());
        bits[0] = builder.xor(bits[0], trigger);
    }
    builder.output_bus("y", &bits);
    builder.output("same", go);
    builder.build().unwrap()
}

#[test]
fn a_counterexample_shows_buses_as_numbers_and_only_the_outputs_that_differ() {
    let verdict = nearly_a_wire(4, false).prove_equivalent(&nearly_a_wire(4, true)).unwrap();
    let lines = [
        "refuted: `y` is 15 in the first circuit and 14 in the second",
        " a  go  y (first)  y (second)",
        "15   1         15          14",
    ];
    assert_eq!(verdict.to_string(), lines.join("\n"));
    let bare = Verdict::Refuted("11111".parse().unwrap());
    assert_eq!(verdict, bare);
    assert_eq!(bare.to_string(), "refuted by the input 11111");

    let wide = nearly_a_wire(132, false).prove_equivalent(&nearly_a_wire(132, true)).unwrap();
    assert!(wide.to_string().contains(&format!("and 0x{}e in the second", "f".repeat(32))), "{wide}");
}

#[test]
fn a_bus_keeps_its_declared_order() {
    let module = |body: &str| {
        let text = format!("module m(a, y); input [0:2] a; output y; assign y = {body}; endmodule");
        Format::Verilog.read(text).unwrap()
    };
    let verdict = module("a[0] & ~a[1] & ~a[2]").prove_equivalent(&module("1'b0")).unwrap();
    assert!(verdict.to_string().ends_with("\n4          1           0"), "{verdict}");
}

#[test]
fn a_failed_check_shows_what_was_expected() {
    let verdict = parts::half_adder().check(["a", "b"], ["sum"], |[a, b]| [a | b]).unwrap();
    let lines = ["refuted: `sum` is 0, not 1", "a  b  sum  sum (expected)", "1  1    0               1"];
    assert_eq!(verdict.to_string(), lines.join("\n"));
    let proved = parts::half_adder().check(["a", "b"], ["sum"], |[a, b]| [a ^ b]).unwrap();
    assert_eq!(proved.to_string(), "proved by simulating every input");
}
