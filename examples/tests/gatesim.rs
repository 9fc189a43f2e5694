//! The example programs of `gatesim`.

use crate::{example, stdout_of};
use snapbox::cmd::Command;
use tempfile::TempDir;

/// A folder that holds `m3.v`.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    circuit(&folder, "make m3 -o m3.v").assert().success();
    folder
}

fn circuit(folder: &TempDir, args: &str) -> Command {
    example("circuit", args).current_dir(folder.path())
}

#[test]
fn sim_answers_each_line_and_goes_on_after_a_bad_one() {
    let folder = folder();
    let run = circuit(&folder, "sim m3.v --vectors -").stdin("111 111\r\n# note\n11\n000xxx\n").assert().code(2);
    run.stdout_eq("110001\nerror\n000000\n").stderr_eq("error: line 3: expected 6 bits, found 2\n");
    std::fs::write(folder.path().join("in.txt"), "111111\n\n110010").unwrap();
    assert_eq!(stdout_of(circuit(&folder, "sim m3.v --vectors in.txt"), 0), "110001\n001100\n");
}

#[test]
fn sim_answers_each_line_in_its_own_form() {
    let folder = folder();
    let lines = "x=7 y=0x6 # note\n111111 # x=7\nx=8 y=1\nY = 2, X = 3\r\n";
    std::fs::write(folder.path().join("in.txt"), lines).unwrap();
    let run = circuit(&folder, "sim m3.v --vectors in.txt").assert().code(2);
    run.stdout_eq("z=42\n110001\nerror\nz=6\n").stderr_eq("error: line 3: 8 does not fit the 3 bits of `x`\n");
    std::fs::write(folder.path().join("in.txt"), "111111").unwrap();
    assert_eq!(stdout_of(circuit(&folder, "sim m3.v --vectors in.txt --radix hex"), 0), "z=0x31\n");
}

#[test]
fn a_register_file_shows_its_latches() {
    let folder = folder();
    circuit(&folder, "make register-file 8 --registers 2 -o file.aig").assert().success();
    let line = "address_a=1 address_b=0 write_address=1 write_data=9 write=1\n";
    let run = circuit(&folder, "sim file.aig --vectors - --latches").stdin(line.repeat(2));
    assert_eq!(stdout_of(run, 0), "a=0 b=0 | r0=0 r1=0\na=9 b=0 | r0=0 r1=9\n");
    circuit(&folder, "make shifter 8 --words 1").assert().code(2).stderr_eq("error: only a rom takes --words\n");
}

#[test]
fn a_line_is_a_clock_cycle() {
    let folder = folder();
    circuit(&folder, "make counter 2 -o counter.v").assert().success();
    let run = circuit(&folder, "sim counter.v --vectors - --vcd run.vcd").stdin("10\n10\n01\n00\n");
    assert_eq!(stdout_of(run, 0), "00\n10\n01\n00\n");
    assert!(std::fs::read_to_string(folder.path().join("run.vcd")).unwrap().ends_with("#40\n"));
}

#[test]
fn a_converted_circuit_is_equivalent_and_has_the_same_checksum() {
    let folder = folder();
    circuit(&folder, "convert m3.v m3.aig").assert().success();
    assert_eq!(stdout_of(circuit(&folder, "equiv m3.v m3.aig"), 0), "equivalent\n");
    let checksum = |args| stdout_of(circuit(&folder, args), 0);
    assert_eq!(checksum("sim m3.v --random 3000000"), checksum("sim m3.aig --random 3000000 --threads 2"));
    assert!(checksum("info m3.v").contains("inputs: 6\noutputs: 6\nlatches: 0\ngates: 123\n"));
    assert!(checksum("draw m3.v").starts_with("<svg"));
}

#[test]
fn verdicts_have_their_exit_codes() {
    let folder = folder();
    assert_eq!(stdout_of(circuit(&folder, "solve m3.v --outputs 001100 --all"), 0).lines().count(), 4);
    assert_eq!(stdout_of(circuit(&folder, "solve m3.v --fix z=11"), 1), "no solution\n");
    assert_eq!(stdout_of(circuit(&folder, "prove-multiplier m3.v --msb-first"), 0), "correct\n");
    assert!(stdout_of(circuit(&folder, "prove-multiplier m3.v"), 1).starts_with("incorrect\n"));
    assert_eq!(stdout_of(circuit(&folder, "prove-multiplier m3.v --time-limit 0"), 3), "");
    let other =
        circuit(&folder, "equiv m3.v - --by-position").stdin(stdout_of(circuit(&folder, "make array-multiplier 3"), 0));
    assert!(stdout_of(other, 1).starts_with("different\n"));
}

#[test]
fn a_file_that_cannot_be_read_gives_its_line() {
    let run = example("circuit", "info -").stdin("INPUT(a)\nOUTPUT(y)\ny = AND(a, b)\n").assert().code(2);
    run.stderr_eq("error: -: line 3, column 1: nothing drives the wire `b`; --tie-undriven ties such wires to 0\n");
}

#[test]
fn a_choice_of_top_modules_names_the_flag() {
    let two = "module a(output y); assign y = 0; endmodule module b(output y); assign y = 1; endmodule";
    let run = example("circuit", "info -").stdin(two).assert().code(2);
    run.stderr_eq("error: [..]any of `a`, `b` could be the top module; name one with --top NAME\n");
    assert!(stdout_of(example("circuit", "info - --top b").stdin(two), 0).starts_with("name: b\n"));
}

#[test]
fn cells_come_from_several_libraries() {
    let folder = folder();
    let liberty = "library (l) { cell (INV) { pin (A) {} pin (Y) { direction : output; function : \"!A\"; } } }";
    for (name, text) in [
        ("cells.lib", liberty),
        ("cells.v", "module AND2(input A, B, output Y); and (Y, A, B); endmodule"),
        ("mapped.v", "module m(input a, b, output y); AND2 g(a, b, w); INV h(.A(w), .Y(y)); endmodule"),
        ("source.v", "module m(input a, b, output y); assign y = ~(a & b); endmodule"),
    ] {
        std::fs::write(folder.path().join(name), text).unwrap();
    }
    let both = circuit(&folder, "equiv mapped.v source.v --library cells.lib --library cells.v");
    assert_eq!(stdout_of(both, 0), "equivalent\n");
    let one = circuit(&folder, "info mapped.v --library cells.v").assert().code(2);
    one.stderr_eq("[..]does not define `INV`; --library FILE takes cells from a Liberty or Verilog file\n");
}

#[test]
fn an_undriven_wire_can_be_tied_to_zero() {
    let run =
        example("circuit", "solve - --outputs 0 --all --tie-undriven").stdin("INPUT(a)\nOUTPUT(y)\ny = OR(a, b)\n");
    run.assert().success().stdout_eq("0\n").stderr_eq("warning: -: nothing drives the wire `b`; it is tied to 0\n");
}

#[test]
fn a_refuted_multiplier_comes_with_its_operands() {
    let folder = folder();
    circuit(&folder, "prove-multiplier m3.v").assert().code(1).stderr_eq(
        "note: the claim was (x[2] x[1] x[0]) * (y[2] y[1] y[0]) = (z[5] z[4] ... z[0]), least significant first\n\
         note: --msb-first, or --a, --b and --product, choose other ports\n\
         note: --signed reads the operands in two's complement\n\
         refuted: `product` is 60, not 5 × 6 = 30\n\
         x  y  product  product (expected)\n\
         5  3       60          5 × 6 = 30\n",
    );
}

#[test]
fn a_multiplier_may_be_signed_and_truncated() {
    let low_bits = "module m(input [1:0] a, input b, output [1:0] p);
        assign p = {a[1] & b ^ a[0] & b, a[0] & b};
    endmodule";
    let folder = folder();
    std::fs::write(folder.path().join("negate.v"), low_bits).unwrap();
    let run = circuit(&folder, "prove-multiplier negate.v --signed").assert().success().stdout_eq("correct\n");
    run.stderr_eq("note: the product is narrower than both operands together, so the claim is about its low bits\n");
    assert!(stdout_of(circuit(&folder, "prove-multiplier negate.v"), 1).starts_with("incorrect\n"));
}

#[test]
fn commands_say_what_they_assume() {
    let folder = folder();
    std::fs::write(folder.path().join("c.aag"), "aag 2 2 0 1 0 0 1\n2\n4\n2\n4\n").unwrap();
    std::fs::write(folder.path().join("delay.blif"), ".inputs d\n.outputs q\n.latch d q 3\n.end\n").unwrap();
    std::fs::write(folder.path().join("blind.blif"), ".inputs a\n.names a y\n1 1\n.end\n").unwrap();
    let run = circuit(&folder, "solve c.aag --outputs 1 --all").assert().success().stdout_eq("11\n");
    run.stderr_eq("note: c.aag: only inputs that meet its constraints (1) are considered\n");
    let run = circuit(&folder, "sim c.aag --vectors -").stdin("11\n10\n").assert().success().stdout_eq("1\n1\n");
    run.stderr_eq("warning: vector 2 does not meet the circuit's constraints\n");
    let run = circuit(&folder, "sim delay.blif --vectors -").stdin("1\n1\n").assert().success().stdout_eq("0\n1\n");
    run.stderr_eq("note: delay.blif: latches with no first value (1) start at 0\n");
    let run = circuit(&folder, "convert delay.blif delay.bench").assert().success();
    run.stderr_eq("warning: delay.bench: the latch `q` has no first value, and starts at 0 in this format\n");
    let run = circuit(&folder, "equiv blind.blif blind.blif").assert().code(2);
    run.stderr_eq("error: there are no outputs to compare, so nothing can be proved\n");
}

#[test]
fn a_refutation_is_vectors_on_standard_output_and_a_table_on_standard_error() {
    let folder = folder();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    let read = |name: &str| std::fs::read_to_string(folder.path().join(name)).unwrap();
    // The latch takes `d`, which the constraint holds high, and is bad when it is high.
    write("delay.aag", "aag 2 1 1 0 0 1 1\n2\n4 2\n4\n2\ni0 d\nb0 high\n");
    let run = circuit(&folder, "prove delay.aag --witness delay.wit --vcd delay.vcd").assert().code(1);
    let table =
        "refuted: `high` is 1 in cycle 1; no trace is shorter\ncycle  d  high\n    0  1     0\n    1  1     1\n";
    let note = "note: delay.aag: only inputs that meet its constraints (1) are considered\n";
    run.stdout_eq("unsafe\n1\n1\n").stderr_eq(format!("{note}{table}"));
    assert_eq!(read("delay.wit"), "1\nb0\n0\n1\n1\n.\n");
    assert!(read("delay.vcd").ends_with("#20\n"));

    write("stuck.aag", "aag 1 0 1 1 0\n2 2\n2\n");
    write("toggle.aag", "aag 1 0 1 1 0\n2 3\n2\n");
    assert_eq!(stdout_of(circuit(&folder, "prove stuck.aag"), 0), "safe\n");
    assert_eq!(stdout_of(circuit(&folder, "prove stuck.aag --time-limit 0"), 3), "");
    assert_eq!(stdout_of(circuit(&folder, "equiv toggle.aag toggle.aag"), 0), "equivalent\n");
    assert_eq!(stdout_of(circuit(&folder, "equiv stuck.aag toggle.aag"), 1), "different\n\n\n");
}
