//! Reading and writing files.

use crate::plain::{circuits, port_names, random_circuit, trace};
use gatesim::{Builder, Format, Logic, ParseErrorKind, Simulator, WriteError, parts};
use proptest::prelude::*;

pub const FORMATS: [Format; 5] =
    [Format::Bench, Format::Blif, Format::AigerAscii, Format::AigerBinary, Format::Verilog];

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn every_format_round_trips(circuit in circuits(0..6, 0..4, 0..60)) {
        for format in FORMATS {
            let written = format.write(&circuit).unwrap();
            let back = format.read(written.bytes()).unwrap();
            prop_assert_eq!((written.renames().len(), Format::detect(written.bytes())), (0, Some(format)));
            prop_assert_eq!(port_names(&back), port_names(&circuit));
            prop_assert_eq!(trace(&back), trace(&circuit));
        }
    }

    #[test]
    fn any_names_are_kept_or_reported(names in prop::collection::btree_set("[ab01 _#=(\\\\\\[\\]é\n]{0,4}|and|vdd|a\\[[01]\\]", 2..7)) {
        let mut builder = Builder::new("odd name");
        let inputs: Vec<_> = names.iter().skip(1).map(|name| builder.input(name)).collect();
        let parity = builder.gate(gatesim::Gate::Xor, &inputs);
        names.iter().take(2).for_each(|name| builder.output(name, parity));
        let circuit = builder.build().unwrap();
        for format in FORMATS {
            let written = format.write(&circuit).unwrap();
            let back = format.read(written.bytes()).unwrap();
            prop_assert_eq!(trace(&back), trace(&circuit));
            for (old, new) in port_names(&circuit).into_iter().zip(port_names(&back)) {
                prop_assert!(old == new || written.renames().any(|(from, _)| from == old), "{format}: {old:?} became {new:?}");
            }
        }
    }
}

#[test]
fn damaged_files_are_read_or_refused_on_one_of_their_lines() {
    let mut rng = search_support::random::Rng::new(3);
    let cases = std::env::var("FUZZ_CASES").map_or(3000, |cases| cases.parse().unwrap());
    let written = FORMATS.map(|format| (format, format.write(&random_circuit(5, 3, 2, 8)).unwrap().bytes().to_vec()));
    let others = [
        (Format::Verilog, crate::verilog::DESIGN),
        (Format::Verilog, crate::rtl::FLIP_FLOPS),
        (Format::Verilog, crate::rtl::STUDENT),
        (Format::Blif, SUBCIRCUITS),
        (Format::AigerAscii, PROPERTIES),
    ];
    for (format, clean) in written.into_iter().chain(others.map(|(format, text)| (format, text.into()))) {
        for _ in 0..cases {
            let mut bytes = clean.clone();
            for _ in 0..=rng.below(3) {
                let (at, from) = (rng.index(bytes.len()), rng.index(clean.len()));
                let piece = if rng.below(8) == 0 {
                    vec![rng.bits() as u8]
                } else {
                    clean[from..].iter().copied().take(rng.index(9)).collect()
                };
                bytes.splice(at..bytes.len().min(at + rng.index(6)), piece);
            }
            match format.read(&bytes) {
                Ok(netlist) => assert_eq!(trace(&netlist.to_aig()), trace(&netlist)),
                Err(error) => assert!(error.location().line <= bytes.split(|byte| b"\r\n".contains(byte)).count()),
            }
        }
    }
}

#[test]
fn text_as_people_save_it_reads_the_same() {
    let counter = parts::counter(3).unwrap();
    for format in FORMATS.into_iter().filter(|&format| format != Format::AigerBinary) {
        let clean = String::from_utf8(format.write(&counter).unwrap().bytes().to_vec()).unwrap();
        let untidy = format!("\u{feff}\r\n{}", clean.trim_end().replace(' ', "\t").replace('\n', "  \r\n\r\n"));
        let utf16: Vec<u8> = untidy.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let upper = if format == Format::Verilog { clean } else { clean.to_uppercase() };
        for bytes in [untidy.into_bytes(), utf16, upper.into_bytes()] {
            assert_eq!(trace(&format.read(bytes).unwrap()), trace(&counter), "{format}");
        }
    }
}

const SUBCIRCUITS: &str = ".model top\n.inputs a b \\\n c\n.outputs y\n.subckt differ p=a q=b r=t\n.subckt differ q=c p=t r=y\n.end\n\
    .model differ\n.inputs p q\n.outputs r\n.names p q r\n00 0\n11 0\n";

#[test]
fn blif_subcircuits_are_flattened() {
    let parity = Format::Blif.read(SUBCIRCUITS).unwrap();
    assert!(parity.check(["a", "b", "c"], ["y"], |[a, b, c]| [a ^ b ^ c]).unwrap().is_proved());
    assert_eq!(Format::Blif.read_module(SUBCIRCUITS, "differ").unwrap().input_count(), 2);
}

const PROPERTIES: &str =
    "aag 3 1 1 1 1 1 1 1 1\n2\n4 6 1\n4\n7\n3\n2\n2\n5\n6\n6 4 2\ni0 go\nl0 on\no0 lit\nb0 broken\nj0 fair\n";

#[test]
fn aiger_keeps_reset_values_and_properties() {
    let netlist = Format::AigerAscii.read(PROPERTIES).unwrap();
    assert_eq!(Simulator::new(&netlist).step(&[Logic::Zero]).unwrap().to_string(), "1");
    let binary = Format::AigerBinary.read(Format::AigerBinary.write(&netlist).unwrap().bytes()).unwrap();
    assert_eq!(Format::AigerAscii.write(&binary).unwrap().bytes(), PROPERTIES.as_bytes());
    assert_eq!(Format::Blif.write(&netlist), Err(WriteError::Properties(Format::Blif)));
}

#[test]
fn a_latch_that_starts_at_one_is_kept_or_refused() {
    let toggle = Format::AigerAscii.read("aag 1 0 1 1 0\n2 3 1\n2\nl0 q\n").unwrap();
    assert_eq!(Format::Bench.write(&toggle), Err(WriteError::LatchStart("q".into())));
    for format in &FORMATS[1..] {
        let back = format.read(format.write(&toggle).unwrap().bytes()).unwrap();
        assert_eq!(trace(&back)[..3].iter().map(ToString::to_string).collect::<String>(), "101");
    }
}

#[test]
fn errors_give_the_place_and_the_cause() {
    for (format, text, message) in [
        (Format::Bench, "INPUT(a)\nOUTPUT(y)\ny = FOO(a)", "line 3, column 5: expected AND,"),
        (Format::Bench, "OUTPUT(y)\n\ny = NOT(b)", "line 3, column 1: nothing drives the wire `b`"),
        (
            Format::Bench,
            "INPUT(a)\ny = NOT(a, a)",
            "line 2, column 1: the NOT gate that drives `y` cannot have 2 inputs",
        ),
        (Format::Bench, "p = NOT(q)\nq = NOT(p)", "line 1, column 1: combinational loop through the wires q, p"),
        (Format::Bench, "", "line 1, column 1: the file is empty"),
        (Format::Blif, ".inputs a\n.names a y\n11 1", "line 3, column 1: expected 1 of `0`, `1` or `-`"),
        (Format::Blif, ".inputs a c\n.latch a q ah c 0", "line 2, column 12: a latch of type `ah` is not supported"),
        (Format::Blif, ".model m\n.subckt m", "line 2, column 1: `m` contains itself"),
        (Format::AigerAscii, "aag 1 1 0 1 0\n2\n8\n", "line 3, column 1: the literal 8 is past"),
        (
            Format::AigerBinary,
            "aig 4000000000 4000000000 0 0 0\n",
            "line 1, column 1: more than the limit of 1048576 inputs",
        ),
        (Format::AigerBinary, "aig 3 2 0 1 1\n6\n", "line 3, column 1: the file ends among its gates"),
    ] {
        let error = format.read(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_hierarchy_that_doubles_sixty_times_is_refused() {
    let text: String =
        (0..60).map(|level| format!(".model m{level}\n.subckt m{0}\n.subckt m{0}\n", level + 1)).collect();
    assert!(matches!(Format::Blif.read(text + ".model m60\n").unwrap_err().kind(), ParseErrorKind::Limit { .. }));
}

#[test]
fn a_bench_line_never_starts_like_a_port() {
    let netlist = Format::Bench.read("INPUT(INPUT_a)\nOUTPUT(OUTPUT_y)\nOUTPUT_y = NOT(INPUT_a)").unwrap();
    assert!(Format::Bench.write(&netlist).unwrap().renames().eq([("OUTPUT_y", "_OUTPUT_y")]));
}

#[test]
fn blif_warns_of_a_missing_end_and_needs_its_clock_declared() {
    let blif = ".model m\n.inputs d\n.outputs q\n.clock clk\n.latch d q re clk 0\n";
    assert_eq!(Format::Blif.read(blif).unwrap().warnings(), [gatesim::Warning::NoEnd]);
    let misspelt = Format::Blif.read(blif.replace("re clk", "re ckl")).unwrap_err();
    assert!(misspelt.to_string().contains("nothing drives the clock `ckl`"), "{misspelt}");
}
