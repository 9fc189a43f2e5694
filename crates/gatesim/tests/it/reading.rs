//! What the readers infer, mend or leave out, and how they say so.

use crate::plain::{port_names, trace};
use gatesim::{Driver, Format, Logic, Netlist, ReadOptions, Warning};

fn text_of(format: Format, netlist: &Netlist) -> String {
    String::from_utf8(format.write(netlist).unwrap().bytes().to_vec()).unwrap()
}

#[test]
fn blif_without_lists_of_ports_infers_them() {
    let and = Format::Blif.read(".model m\n.names a b y\n11 1\n.end").unwrap();
    let or = Format::Blif.read(".model m\n.names a b y\n00 0\n.end").unwrap();
    assert_eq!(
        and.warnings()[0].to_string(),
        "`m` lists no ports; its inputs are taken to be [a b], and its outputs [y]"
    );
    let vector = and.prove_equivalent(&or).unwrap().counterexample().unwrap().to_string();
    assert!(vector == "01" || vector == "10");

    let nested = ".model top\n.subckt inverter i=d o=t\n.latch t q re clk 0\n.names q y\n1 1\n.end\n\
        .model inverter\n.names i o\n0 1\n.end";
    let nested = Format::Blif.read(nested).unwrap();
    assert_eq!((port_names(&nested), nested.input_count()), (vec!["d", "y"], 1));
}

#[test]
fn a_blif_model_that_is_left_out_is_named() {
    let text = ".model a\n.outputs y\n.names y\n.end\n.model b\n.outputs y\n.names y\n1\n.end";
    assert_eq!(Format::Blif.read(text).unwrap().warnings(), [Warning::UnusedModel("b".into())]);
    assert_eq!(Format::Blif.read_module(text, "b").unwrap().warnings(), []);
}

#[test]
fn blif_keeps_every_kind_of_first_value() {
    for (given, written) in [("0", 0), ("1", 1), ("2", 2), ("3", 3), ("", 3)] {
        let delay = Format::Blif.read(format!(".model m\n.inputs d\n.outputs q\n.latch d q {given}\n.end")).unwrap();
        assert!(text_of(Format::Blif, &delay).contains(&format!(".latch d q {written}\n")), "{given}");
    }
}

#[test]
fn bench_flip_flops_state_their_first_value() {
    for (kind, start) in [("DFF", Logic::Zero), ("DFF0", Logic::Zero), ("DFF1", Logic::One), ("dff1", Logic::One)] {
        let delay = Format::Bench.read(format!("INPUT(a)\nOUTPUT(y)\ny = {kind}(a)")).unwrap();
        assert_eq!(delay.outputs().next().unwrap().1.driver(), Driver::Latch(start));
    }
    let controlled = Format::Bench.read("INPUT(a)\nINPUT(gnd)\nOUTPUT(y)\ny = DFFRSE(a, gnd, gnd, gnd, gnd)");
    assert!(controlled.unwrap_err().to_string().starts_with("line 4, column 1: a `DFFRSE` whose control pins"));
}

#[test]
fn aiger_latches_of_one_name_both_keep_a_name() {
    let netlist = Format::AigerAscii.read("aag 2 0 2 1 0\n2 3\n4 2 1\n4\nl0 q\nl1 q\n").unwrap();
    assert_eq!(netlist.warnings(), [Warning::RepeatedName("q".into())]);
    let values = netlist.evaluate(&[]).unwrap();
    assert_eq!([values.get("q"), values.get("q_1")], [Ok(0), Ok(1)]);
}

#[test]
fn an_undriven_wire_is_refused_or_tied_to_zero_in_every_format() {
    let copy = Format::Bench.read("INPUT(a)\nOUTPUT(y)\ny = BUFF(a)").unwrap();
    for (format, text, wire) in [
        (Format::Bench, "INPUT(a)\nOUTPUT(y)\ny = OR(a, w)", "w"),
        (Format::Blif, ".inputs a\n.outputs y\n.names a w y\n10 1\n.end", "w"),
        (Format::AigerAscii, "aag 3 1 0 1 1\n2\n6\n6 2 5\n", "literal_4"),
        (Format::AigerBinary, "aig 2 1 0 1 0 1\n2\n4\n", "literal_4"),
        (Format::Verilog, "module m(input a, output y); wire w; xor (y, a, w); endmodule", "w"),
    ] {
        let error = format.read(text).unwrap_err().to_string();
        assert!(
            error.ends_with(&format!("`{wire}`; `ReadOptions::with_undriven_tied` ties such wires to 0")),
            "{error}"
        );
        let tied = format.read_with_options(text, &ReadOptions::default().with_undriven_tied(true)).unwrap();
        assert_eq!((trace(&tied), tied.warnings()), (trace(&copy), &[Warning::TiedToZero(wire.into())][..]));
    }
}

#[test]
fn the_deepest_hierarchy_is_read_on_a_thread_of_the_default_size() {
    let level = |n| format!(".model m{n}\n.inputs a\n.outputs y\n.subckt m{} a=a y=y\n.end\n", n + 1);
    let text = (1..200).map(level).collect::<String>() + ".model m200\n.inputs a\n.outputs y\n.names a y\n0 1\n.end";
    let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(|| Format::Blif.read(text));
    let inverter = thread.unwrap().join().unwrap().unwrap();
    assert!(inverter.check(["a"], ["y"], |[a]| [1 - a]).unwrap().is_proved());
}

#[test]
fn a_number_without_a_width_fits_any_port_or_terminal() {
    for (width, number, value) in [
        (32, "4294967295", 4_294_967_295),
        (64, "3000000000", 3_000_000_000),
        (64, "'h1_0000_0000", 1 << 32),
        (8, "5", 5),
    ] {
        let range = format!("[{}:0]", width - 1);
        let text = format!(
            "module copy(input {range} a, output {range} y); assign y = a; endmodule
             module m(output {range} y); copy c({number}, y); endmodule"
        );
        assert_eq!(Format::Verilog.read(text).unwrap().evaluate(&[]).unwrap().get("y"), Ok(value), "{number}");
    }
    let tied = Format::Verilog.read("module m(input a, output y); xor (y, a, 'b1); endmodule").unwrap();
    assert!(tied.check(["a"], ["y"], |[a]| [1 - a]).unwrap().is_proved());
}
