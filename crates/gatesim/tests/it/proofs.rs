//! Running backwards, equivalence and multipliers.

use crate::plain::{all_vectors, circuits, evaluate, mutant, random_circuit};
use gatesim::{Budget, Builder, CancelToken, Coverage, Format, Gate, Logic, Method, MultiplierPorts, Netlist};
use gatesim::{PortMatch, ProofError, StopReason, Vector, Verdict, parts};
use itertools::Itertools;
use proptest::prelude::*;

/// The circuit with each input replaced by the parity of eight, which is too many to try them all.
fn widened(netlist: &Netlist) -> Netlist {
    let mut builder = Builder::new("wide");
    let inputs = builder.input_bus("in", 8 * netlist.input_count());
    let parities = inputs.chunks(8).map(|group| builder.gate(Gate::Xor, group)).collect_vec();
    let outputs = builder.instance("inner", netlist, &parities);
    builder.output_bus("out", &outputs);
    builder.build().unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn solutions_are_those_of_brute_force(circuit in circuits(0..13, 0..1, 0..50), wanted in "[01xx]{5}") {
        let (inputs, wanted) = (circuit.input_count(), wanted.parse::<Vector>().unwrap());
        let fits = |outputs: Vector| wanted.iter().zip(outputs.iter()).all(|(w, o)| *w == Logic::X || w == o);
        let expected = all_vectors(inputs).into_iter().filter(|vector| fits(evaluate(&circuit, vector))).sorted().collect_vec();
        let found = circuit.query().unwrap().fix_outputs(&wanted).unwrap().solutions().map(|values| values.unwrap().inputs());
        prop_assert_eq!(found.sorted().collect_vec(), expected.clone());
        prop_assert_eq!(widened(&circuit).query().unwrap().fix_outputs(&wanted).unwrap().solve().is_found(), !expected.is_empty());
    }

    #[test]
    fn equivalence_is_that_of_brute_force(seed: u64, index in 30..90usize, choice: usize) {
        let circuit = random_circuit(seed, 8, 0, 80);
        let changed = mutant(&circuit, index, choice);
        let same = all_vectors(8).iter().all(|vector| evaluate(&circuit, vector) == evaluate(&changed, vector));
        for (a, b) in [(widened(&circuit), widened(&changed)), (circuit, changed)] {
            let verdict = a.prove_equivalent(&b).unwrap();
            prop_assert_eq!(verdict.is_proved(), same);
            prop_assert_eq!(verdict.counterexample().is_some_and(|v| evaluate(&a, v) != evaluate(&b, v)), !same);
        }
    }
}

#[test]
fn any_wire_can_be_fixed() {
    let m3 = parts::m3();
    let twelve = m3.query().unwrap().fix("z", 12).unwrap();
    let pairs = |query: gatesim::Query<'_>| {
        query.solutions().flatten().map(|v| ["x", "y"].map(|bus| v.get(bus).unwrap())).sorted().collect_vec()
    };
    assert_eq!(pairs(twelve.fix("y", 4).unwrap()), [[3, 4]]);
    assert!(twelve.fix("x", 2).unwrap().fix("x", 3).unwrap().solve().is_impossible());
    assert_eq!(pairs(twelve), [[2, 6], [3, 4], [4, 3], [6, 2]]);
    let inner = Format::Bench.read("INPUT(a)\nINPUT(b)\nOUTPUT(y)\nt = NOR(a, b)\ny = OR(t, a)").unwrap();
    assert_eq!(inner.query().unwrap().fix("t", 1).unwrap().solve().found().unwrap().inputs().to_string(), "00");
    let adder = parts::ripple_adder(40).unwrap();
    assert_eq!(
        adder.query().unwrap().fix("sum", 20).unwrap().solutions().flatten().map(|v| v.inputs()).unique().count(),
        21
    );
    assert_eq!(adder.query().unwrap().solutions().take(3).count(), 3);
}

#[test]
fn and_differs_from_nand_and_ports_must_match() {
    let read = |gate: &str, output: &str| {
        Format::Bench.read(format!("INPUT(a)\nINPUT(b)\nOUTPUT({output})\n{output} = {gate}(a, b)")).unwrap()
    };
    let (and, nand) = (read("AND", "y"), read("NAND", "y"));
    let vector = and.prove_equivalent(&nand).unwrap().counterexample().unwrap().clone();
    assert_ne!(evaluate(&and, &vector), evaluate(&nand, &vector));
    assert_eq!(and.prove_equivalent(&read("AND", "z")), Err(ProofError::UnmatchedPort("z".into())));
    assert!(
        and.prove_equivalent_with(&read("AND", "z"), PortMatch::ByPosition, &Budget::default()).unwrap().is_proved()
    );
    let bad_state = Format::AigerAscii.read("aag 1 1 0 0 0 1\n2\n2\n").unwrap();
    assert_eq!(bad_state.prove_equivalent(&bad_state), Err(ProofError::Properties));
    let counter = parts::counter(2).unwrap();
    assert_eq!(counter.prove_equivalent(&counter), Err(ProofError::Latches(2)));
    assert_eq!(counter.query().unwrap_err(), ProofError::Latches(2));
}

#[test]
fn a_check_says_whether_it_is_a_proof() {
    let adder = parts::kogge_stone_adder(32).unwrap();
    let random = Coverage::Random { vectors: 2000, seed: 1 };
    assert_eq!(
        adder.check_with(["a", "b"], ["sum"], |[a, b]| [a + b], random, &Budget::default()),
        Ok(Verdict::Sampled(2000))
    );
    let wrong = parts::m3().check(["x", "y"], ["z"], |[x, y]| [x * y + if (x, y) == (6, 1) { 64 } else { 0 }]).unwrap();
    assert_eq!(wrong.counterexample().unwrap().to_string(), "110001");
}

#[test]
fn multipliers_are_proved_by_rewriting() {
    let designs = [parts::array_multiplier, parts::wallace_multiplier, parts::dadda_multiplier];
    for (design, width) in itertools::iproduct!(designs, [1, 2, 3, 7, 16, 33, 65]) {
        assert_eq!(design(width).unwrap().prove_multiplier(), Ok(Verdict::Proved(Method::Rewriting)), "{width}");
    }
    let named = MultiplierPorts::Named { a: vec!["y".into()], b: vec!["x".into()], product: vec!["z".into()] };
    for ports in [MultiplierPorts::MsbFirst, named] {
        assert!(parts::m3().prove_multiplier_with(&ports, &Budget::default()).unwrap().is_proved());
    }
    assert!(parts::m3().prove_multiplier().unwrap().counterexample().is_some());
    assert_eq!(parts::ripple3().prove_multiplier(), Err(ProofError::NotAMultiplier { inputs: 6, outputs: 4 }));
    for width in [12, 20] {
        assert!(
            parts::array_multiplier(width)
                .unwrap()
                .prove_equivalent(&parts::wallace_multiplier(width).unwrap())
                .unwrap()
                .is_proved()
        );
    }
}

#[test]
fn changing_one_gate_is_caught_unless_the_function_is_unchanged() {
    for design in [parts::array_multiplier, parts::wallace_multiplier, parts::dadda_multiplier] {
        let multiplier = design(5).unwrap();
        for (index, choice) in itertools::iproduct!(0..multiplier.nets().len(), 0..5) {
            let changed = mutant(&multiplier, index, choice);
            let same = changed.check(["a", "b"], ["p"], |[a, b]| [a * b]).unwrap().is_proved();
            let verdict = changed.prove_multiplier().unwrap();
            assert_eq!((verdict.is_proved(), verdict.counterexample().is_some()), (same, !same));
        }
    }
}

#[test]
fn a_fault_on_one_vector_in_four_billion_is_found() {
    let mut builder = Builder::new("trap");
    let inputs = [builder.input_bus("a", 16), builder.input_bus("b", 16)].concat();
    let mut product = builder.instance("inner", &parts::dadda_multiplier(16).unwrap(), &inputs);
    let pattern =
        inputs.iter().enumerate().map(|(bit, &wire)| if bit % 4 == 1 { builder.not(wire) } else { wire }).collect_vec();
    let trigger = builder.gate(Gate::And, &pattern);
    product[31] = builder.xor(product[31], trigger);
    builder.output_bus("p", &product);
    let trap = builder.build().unwrap();
    let expected = Verdict::Refuted("1011".repeat(8).parse().unwrap());
    assert_eq!(trap.prove_multiplier().unwrap(), expected);
    assert_eq!(trap.prove_equivalent(&parts::dadda_multiplier(16).unwrap()).unwrap(), expected);
}

#[test]
fn a_rare_fault_in_a_wide_multiplier_is_found() {
    // The first trap waits for a pattern of the inputs, and the second for a long run of ones in the product.
    for on_product in [false, true] {
        let mut builder = Builder::new("trap");
        let inputs = [builder.input_bus("a", 32), builder.input_bus("b", 32)].concat();
        let mut product = builder.instance("inner", &parts::dadda_multiplier(32).unwrap(), &inputs);
        let mut pattern = inputs.clone();
        pattern.iter_mut().step_by(3).for_each(|wire| *wire = builder.not(*wire));
        let run = [&product[35..62], &pattern[24..29]].concat();
        let trigger = builder.gate(Gate::And, if on_product { &run } else { &pattern });
        product[40] = builder.xor(product[40], trigger);
        builder.output_bus("p", &product);
        assert!(builder.build().unwrap().prove_multiplier().unwrap().counterexample().is_some(), "{on_product}");
    }
}

#[test]
fn every_search_stops_at_its_budget() {
    let (array, wallace) = (parts::array_multiplier(32).unwrap(), parts::wallace_multiplier(32).unwrap());
    let cancelled = CancelToken::new();
    cancelled.cancel();
    for (budget, reason) in [
        (Budget::default().with_work_limit(5000), StopReason::WorkLimit),
        (Budget::default().with_cancel(cancelled), StopReason::Cancelled),
        (Budget::default().with_memory_limit(1000), StopReason::MemoryLimit),
    ] {
        let stopped = Ok(Verdict::Stopped(reason));
        assert_eq!(array.prove_equivalent_with(&wallace, PortMatch::ByName, &budget), stopped);
        assert_eq!(array.prove_multiplier_with(&MultiplierPorts::LsbFirst, &budget), stopped);
        assert_eq!(array.check_with(["a", "b"], ["p"], |[a, b]| [a * b], Coverage::Exhaustive, &budget), stopped);
        let factors = array.query().unwrap().fix("p", (1 << 61) - 1).unwrap().solutions_with(&budget);
        assert_eq!(factors.map(Result::unwrap_err).collect_vec(), [reason]);
    }
}
