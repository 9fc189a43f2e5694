//! Schematics, graphs, tables and waveforms.

use crate::plain::{evaluate, random_circuit};
use gatesim::{Builder, PictureError, Simulator, Vector, Waveform, parts};

#[test]
fn names_are_escaped() {
    let mut builder = Builder::new("a \"b\"");
    let wire = builder.input("<x> & \"$y\"");
    builder.output("out", wire);
    let circuit = builder.build().unwrap();
    assert!(circuit.to_svg().unwrap().contains(">&lt;x&gt; &amp; &quot;$y&quot;<"));
    assert!(circuit.to_dot().contains(r#"label="<x> &amp; \"$y\"""#));
    assert!(Waveform::new(&circuit).to_vcd().contains(" <x>_&_\"_y\" $end"));
}

#[test]
fn small_circuits_have_a_shape_for_each_gate_and_large_ones_are_refused() {
    for circuit in (0..100).map(|seed| random_circuit(seed, 4, seed as usize % 3, seed as usize)) {
        assert!(circuit.to_svg().unwrap().matches("#eef4fb").count() >= circuit.gate_count() + circuit.latch_count());
    }
    let large = parts::array_multiplier(16).unwrap();
    assert!(matches!(
        [large.to_svg(), large.to_truth_table()],
        [Err(PictureError::TooLarge { .. }), Err(PictureError::TooLarge { .. })]
    ));
}

#[test]
fn a_truth_table_lists_every_row() {
    let table = "a b | sum cout\n0 0 |   0    0\n0 1 |   1    0\n1 0 |   1    0\n1 1 |   0    1\n";
    assert_eq!(parts::half_adder().to_truth_table().unwrap(), table);
    assert_eq!(parts::counter(1).unwrap().to_truth_table(), Err(PictureError::Latches));
}

#[test]
fn a_waveform_holds_only_changes() {
    let counter = parts::counter(2).unwrap();
    let (mut run, mut waveform) = (Simulator::new(&counter), Waveform::new(&counter));
    run.set("enable", 1).unwrap();
    for _ in 0..2 {
        waveform.record(run.values()).unwrap();
        run.tick();
    }
    assert!(waveform.to_vcd().ends_with("#10\nb01 $\nb10 %\n1!\n#15\n0!\n#20\n"), "{}", waveform.to_vcd());
}

#[test]
fn a_waveform_shows_each_bus_with_its_declared_range() {
    let text = "module m(input [7:4] a, input [0:3] b, output y); wire [-1:-2] w = a[5:4]; assign y = b[0]; endmodule";
    let design = gatesim::Format::Verilog.read(text).unwrap();
    let mut waveform = gatesim::Waveform::new(&design);
    waveform.record(&design.evaluate(&[("a", 1), ("b", 8)]).unwrap()).unwrap();
    let vcd = waveform.to_vcd();
    for line in [" a [7:4] $end", " b [0:3] $end", " w [-1:-2] $end", "b0001 \"\nb1000 #\n1$\n"] {
        assert!(vcd.contains(line), "{line} in {vcd}");
    }
}

#[test]
fn every_name_in_a_graph_is_escaped() {
    let name = "\"\\\u{fffe}";
    let mut builder = gatesim::Builder::new(name);
    let wire = builder.input(name);
    builder.output(name, wire);
    let dot = builder.build().unwrap().to_dot();
    assert_eq!(dot.matches(&search_support::escape::dot(name)).count(), 3);
    assert!(!dot.contains('\u{fffe}'));
}

#[test]
fn a_long_truth_table_agrees_with_the_plain_evaluator() {
    let circuit = random_circuit(3, 8, 0, 60);
    let table = circuit.to_truth_table().unwrap();
    assert_eq!(table.lines().count(), 1 + 256);
    for (number, row) in table.lines().skip(1).enumerate() {
        let (inputs, outputs) = row.split_once('|').unwrap();
        let inputs: Vector = inputs.parse().unwrap();
        assert_eq!(inputs.to_string(), format!("{number:08b}"));
        assert_eq!(outputs.parse(), Ok(evaluate(&circuit, &inputs)));
    }
}
