//! No verdict is vacuous or guessed: outputs, operands and AIGER's constraints.

use crate::plain::{all_vectors, evaluate, mutant, random_circuit};
use gatesim::{Budget, Builder, Coverage, Format, Logic, MultiplierPorts, Netlist, ProofError, Vector, Verdict, parts};
use itertools::Itertools;
use proptest::prelude::*;

/// The circuit with its last output turned into a constraint.
fn constrained(netlist: &Netlist) -> Netlist {
    let text = String::from_utf8(Format::AigerAscii.write(netlist).unwrap().bytes().to_vec()).unwrap();
    let (header, body) = text.split_once('\n').unwrap();
    let [magic, variables, inputs, latches, _, ands] = header.split(' ').collect_array().unwrap();
    let last = netlist.output_count() - 1;
    let body = body.replace(&format!("\no{last} "), "\nc0 ");
    Format::AigerAscii.read(format!("{magic} {variables} {inputs} {latches} {last} {ands} 0 1\n{body}")).unwrap()
}

#[test]
fn nothing_is_proved_without_outputs() {
    let [and, or] =
        ["11 1", "00 0"].map(|row| Format::Blif.read(format!(".inputs a b\n.names a b y\n{row}\n.end")).unwrap());
    assert_eq!(and.prove_equivalent(&or), Err(ProofError::NoOutputs));
    assert_eq!(and.check(["a", "b"], [], |_| []), Err(ProofError::NoOutputs));
    assert_eq!(and.prove_multiplier(), Err(ProofError::NotAMultiplier { inputs: 2, outputs: 0 }));
}

#[test]
fn operands_are_the_two_buses_whatever_their_widths_and_order() {
    for ports in ["input [2:0] a, input b", "input b, input [2:0] a"] {
        let text = format!("module m({ports}, output [3:0] p); assign p = {{1'b0, a & {{3{{b}}}}}}; endmodule");
        assert!(Format::Verilog.read(text).unwrap().prove_multiplier().unwrap().is_proved(), "{ports}");
    }
    let mut builder = Builder::new("interleaved");
    let (a, b): (Vec<_>, Vec<_>) =
        (0..5).map(|bit| (builder.input(&format!("x_{bit}_")), builder.input(&format!("y_{bit}_")))).unzip();
    let product = builder.instance("inner", &parts::dadda_multiplier(5).unwrap(), &[a, b].concat());
    builder.output_bus("p", &product);
    let interleaved = builder.build().unwrap();
    assert!(interleaved.prove_multiplier().unwrap().is_proved());
    assert_eq!(
        MultiplierPorts::MsbFirst.operands(&interleaved).unwrap().to_string(),
        "(x_4_ x_3_ ... x_0_) * (y_4_ y_3_ ... y_0_) = (p[9] p[8] ... p[0]), least significant first"
    );
}

#[test]
fn constraints_bind_checks_and_truth_tables_and_survive_conversion() {
    let netlist = Format::AigerAscii.read("aag 2 2 0 1 0 0 1\n2\n4\n2\n4\n").unwrap();
    let binary = Format::AigerBinary.read(Format::AigerBinary.write(&netlist).unwrap().bytes()).unwrap();
    for netlist in [netlist.to_aig(), netlist.to_and_or_not(), binary, netlist] {
        let high = netlist.query().unwrap().fix("o0", 1).unwrap();
        assert_eq!(high.solutions().map(|values| values.unwrap().inputs().to_string()).collect_vec(), ["11"]);
        assert!(netlist.check(["i0", "i1"], ["o0"], |[a, b]| [a & b]).unwrap().is_proved());
        let random = Coverage::Random { vectors: 1024, seed: 0 };
        let sampled = netlist.check_with(["i0", "i1"], ["o0"], |[a, b]| [a & b], random, &Budget::default());
        assert!(matches!(sampled, Ok(Verdict::Sampled(400..=624))), "{sampled:?}");
        assert_eq!(netlist.to_truth_table().unwrap(), "i0 i1 | o0\n 0  1 |  0\n 1  1 |  1\n");
        assert!(Format::Verilog.write(&netlist).is_err());
    }
}

#[test]
fn nothing_is_proved_if_no_input_is_allowed() {
    let netlist = Format::AigerAscii.read("aag 2 2 0 2 0 0 2\n2\n4\n2\n4\n2\n3\n").unwrap();
    assert_eq!(netlist.prove_equivalent(&netlist), Err(ProofError::NoAllowedInput));
    assert_eq!(netlist.prove_multiplier(), Err(ProofError::NoAllowedInput));
    assert_eq!(netlist.check(["i"], ["o"], |_| [7]), Err(ProofError::NoAllowedInput));
    assert!(netlist.query().unwrap().solve().is_impossible());
}

#[test]
fn a_multiplier_may_be_wrong_on_forbidden_inputs() {
    for allowed_bit in [0, 1] {
        let mut builder = Builder::new("odd_only");
        let inputs = [builder.input_bus("a", 4), builder.input_bus("b", 4)].concat();
        let assuming_odd = [&[builder.constant(true)], &inputs[1..]].concat();
        let product = builder.instance("inner", &parts::array_multiplier(4).unwrap(), &assuming_odd);
        builder.output_bus("p", &product);
        builder.output("allowed", inputs[allowed_bit]);
        let verdict = constrained(&builder.build().unwrap()).prove_multiplier().unwrap();
        match allowed_bit {
            0 => assert!(verdict.is_proved()),
            _ => assert_eq!(verdict.counterexample().unwrap()[..2], [Logic::Zero, Logic::One]),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(128))]

    #[test]
    fn constrained_answers_are_those_of_brute_force(seed: u64, index in 8..48usize, choice: usize) {
        let circuit = random_circuit(seed, 6, 0, 40);
        let changed = mutant(&circuit, index, choice);
        let allows = |netlist: &Netlist, vector: &Vector| evaluate(netlist, vector)[4] == Logic::One;
        let allowed = all_vectors(6).into_iter().filter(|vector| allows(&circuit, vector)).sorted().collect_vec();
        let (ours, theirs) = (constrained(&circuit), constrained(&changed));
        let found = ours.query().unwrap().solutions().map(|values| values.unwrap().inputs()).sorted().collect_vec();
        prop_assert_eq!(&found, &allowed);

        let shared = allowed.iter().filter(|vector| allows(&changed, vector)).collect_vec();
        let same = shared.iter().all(|vector| evaluate(&circuit, vector) == evaluate(&changed, vector));
        let expected = if shared.is_empty() { Err(ProofError::NoAllowedInput) } else { Ok(same) };
        prop_assert_eq!(ours.prove_equivalent(&theirs).map(|verdict| verdict.is_proved()), expected);
    }
}
