//! The simulators against the plain evaluator.

use crate::plain::{all_vectors, circuits, evaluate, mutant, random_vectors};
use gatesim::{Budget, Compiled, Format, Logic, RandomRun, SignalError, Simulator, StopReason, Vector, parts};
use proptest::prelude::*;

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn every_engine_agrees_with_the_plain_evaluator(circuit in circuits(1..12, 0..3, 0..150)) {
        let vectors = random_vectors(circuit.input_count(), 1088);
        let expected: Vec<_> = vectors.iter().map(|vector| evaluate(&circuit, vector)).collect();
        let compiled = Compiled::new(&circuit);
        prop_assert_eq!(&compiled.run(&vectors).unwrap(), &expected);
        prop_assert_eq!(&Simulator::new(&circuit).step(&vectors[0]).unwrap(), &expected[0]);
        let pack = |rows: &[Vector]| -> Vec<Vec<u64>> {
            let word = |chunk: &[Vector], bit: usize| chunk.iter().rev().fold(0, |word, row| word << 1 | u64::from(row[bit] == Logic::One));
            (0..rows[0].len()).map(|bit| rows.chunks(64).map(|chunk| word(chunk, bit)).collect()).collect()
        };
        prop_assert_eq!(compiled.run_packed(&pack(&vectors)).unwrap(), pack(&expected));
        prop_assert_eq!(compiled.checksum(5000), Compiled::new(&circuit.to_and_or_not()).checksum(5000));
    }

    #[test]
    fn clocked_runs_of_any_lengths_agree_with_the_simulator(circuit in circuits(5..6, 0..6, 0..90), lengths in prop::collection::vec(0..20usize, 0..70)) {
        let vectors = random_vectors(5, 90);
        let runs: Vec<_> = lengths.iter().enumerate().map(|(at, length)| &vectors[at..at + length]).collect();
        let stepped = runs.iter().map(|run| {
            let mut simulator = Simulator::new(&circuit);
            run.iter().map(|vector| simulator.step(vector).unwrap()).collect::<Vec<_>>()
        });
        prop_assert_eq!(Compiled::new(&circuit).run_clocked(&runs).unwrap(), stepped.collect::<Vec<_>>());
    }

    #[test]
    fn a_known_output_holds_however_the_unknowns_are_filled(circuit in circuits(6..7, 0..1, 0..40), pattern in "[01x]{6}") {
        let pattern = pattern.parse::<Vector>().unwrap();
        let fits = |pattern: &Vector, full: &Vector| pattern.iter().zip(full.iter()).all(|(p, v)| *p == Logic::X || p == v);
        let outputs = Simulator::new(&circuit).step(&pattern).unwrap();
        for vector in all_vectors(6).iter().filter(|vector| fits(&pattern, vector)) {
            prop_assert!(fits(&outputs, &evaluate(&circuit, vector)));
        }
    }
}

#[test]
fn reset_clears_an_unknown_state() {
    let counter = parts::counter(4).unwrap();
    let mut run = Simulator::new(&counter);
    run.forget_state();
    assert_eq!(run.values().get("count"), Err(SignalError::Unknown("count".into())));
    run.set("reset", 1).unwrap();
    run.tick();
    assert_eq!(run.values().get("count"), Ok(0));
}

#[test]
fn bad_values_name_their_cause() {
    let m3 = parts::m3();
    let error = |inputs: &[(&str, u128)]| m3.evaluate(inputs).unwrap_err().to_string();
    assert_eq!(error(&[("x", 8), ("y", 1)]), "8 does not fit the 3 bits of `x`");
    assert_eq!(error(&[("x", 1)]), "the input `y[2]` is given no value");
    assert_eq!(error(&[("w", 1)]), "no wire or bus is named `w`");
    assert_eq!(error(&[("z", 1)]), "`z` is not an input");
    let wide = parts::ripple_adder(128).unwrap();
    assert_eq!(
        wide.evaluate(&[("a", u128::MAX), ("b", 1)]).unwrap().get("sum"),
        Err(SignalError::TooWide("sum".into()))
    );
}

#[test]
fn the_checksum_follows_function_seed_and_state() {
    let sum = |netlist: &gatesim::Netlist, vectors| Compiled::new(netlist).checksum(vectors).unwrap();
    let array = parts::array_multiplier(6).unwrap();
    assert_eq!(sum(&array, 3000), sum(&parts::dadda_multiplier(6).unwrap(), 3000));
    assert!(array.outputs().all(|(_, net)| sum(&mutant(&array, net.index(), 1), 3000) != sum(&array, 3000)));
    let compiled = Compiled::new(&array);
    assert_ne!(compiled.checksum_with(RandomRun::new(3000).with_seed(1), &Budget::default()), compiled.checksum(3000));
    assert_eq!(
        compiled.checksum_with(RandomRun::new(u64::MAX), &Budget::default().with_work_limit(99)),
        Err(StopReason::WorkLimit)
    );
    // These two first differ in the third cycle.
    let [late, never] =
        ["vdd", "gnd"].map(|fill| Format::Bench.read(format!("OUTPUT(b)\nb = DFF(a)\na = DFF({fill})")).unwrap());
    assert_eq!(sum(&late, 2048), sum(&never, 2048));
    assert_ne!(sum(&late, 2049), sum(&never, 2049));
}

#[cfg(feature = "parallel")]
#[test]
fn threads_do_not_change_the_checksum() {
    let compiled = Compiled::new(&crate::plain::random_circuit(1, 9, 4, 80));
    assert_eq!(
        compiled.checksum_with(RandomRun::new(5_000_000).with_threads(2), &Budget::default()),
        compiled.checksum(5_000_000)
    );
}

#[cfg(feature = "serde")]
#[test]
fn vectors_serialise_as_text() {
    assert_eq!(serde_json::to_string(&serde_json::from_str::<Vector>("\"0 1X\"").unwrap()).unwrap(), "\"01x\"");
}

#[test]
fn a_chain_of_a_million_gates_loads_and_simulates() {
    let mut text = String::from("INPUT(a)\nINPUT(b)\nINPUT(g0)\nOUTPUT(g1000000)\n");
    text.extend((1..=1_000_000).rev().map(|gate| format!("g{gate} = NAND(g{}, {})\n", gate - 1, ["a", "b"][gate % 2])));
    let chain = Format::Bench.read(text).unwrap();
    assert_eq!(chain.depth(), 1_000_000);
    let vectors = ["110", "111"].map(|text| text.parse::<Vector>().unwrap());
    assert_eq!(Compiled::new(&chain).run(&vectors).unwrap(), ["0", "1"].map(|text| text.parse().unwrap()));
    assert_eq!(Simulator::new(&chain).step(&vectors[1]).unwrap().to_string(), "1");
}
