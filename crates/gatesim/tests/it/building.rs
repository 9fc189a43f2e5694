//! The builder, validation, lowering and the parts.

use crate::plain::{circuits, port_names, trace};
use gatesim::{Builder, Fault, Gate, Simulator, Warning, parts};
use proptest::prelude::*;

#[test]
fn textbook_parts_use_and_or_not_alone_with_the_high_bit_first() {
    let counts = |netlist: gatesim::Netlist| netlist.gate_counts().into_iter().collect::<Vec<_>>();
    assert_eq!(counts(parts::full_adder_19()), [(Gate::And, 11), (Gate::Or, 5), (Gate::Not, 3)]);
    assert_eq!(counts(parts::m3()), [(Gate::And, 75), (Gate::Or, 30), (Gate::Not, 18)]);
    assert_eq!(parts::full_adder_19().depth(), 5);
    assert!(parts::m3().check(["x", "y"], ["z"], |[x, y]| [x * y]).unwrap().is_proved());
    assert!(parts::ripple3().check(["x", "y"], ["z"], |[x, y]| [x + y]).unwrap().is_proved());
    assert_eq!(
        Simulator::new(&parts::m3()).step(&"110 011".parse::<gatesim::Vector>().unwrap()).unwrap().to_string(),
        "010010"
    );
    for adder in [parts::full_adder(), parts::full_adder_19()] {
        let sum = |[a, b, c]: [u128; 3]| [(a + b + c) % 2, (a + b + c) / 2];
        assert!(adder.check(["a", "b", "cin"], ["sum", "cout"], sum).unwrap().is_proved());
    }
    assert!(parts::half_adder().check(["a", "b"], ["sum", "cout"], |[a, b]| [a ^ b, a & b]).unwrap().is_proved());
}

#[test]
fn every_fault_is_reported_by_name() {
    let mut builder = Builder::new("bad");
    let a = builder.input("a");
    let [p, q, twice, loose] = ["p", "q", "twice", "loose"].map(|name| builder.wire(name));
    builder.drive(p, Gate::And, &[q, loose]);
    builder.drive(q, Gate::Not, &[p]);
    builder.drive(twice, Gate::Buf, &[a]);
    builder.drive(twice, Gate::Not, &[a]);
    builder.not(Builder::new("other").input("a"));
    builder.instance("half", &parts::half_adder(), &[a]);
    builder.output("y", p);
    let expected = [
        Fault::MultiplyDriven("twice".into()),
        Fault::ForeignWire,
        Fault::InstanceInputs { label: "half".into(), expected: 2, found: 1 },
        Fault::Undriven("loose".into()),
        Fault::Loop(vec!["q".into(), "p".into()]),
    ];
    assert_eq!(builder.build().unwrap_err().faults(), expected);
}

#[test]
fn an_undriven_wire_that_reaches_nothing_is_a_warning() {
    let mut builder = Builder::new("spare");
    let loose = builder.wire("loose");
    builder.not(loose);
    assert_eq!(builder.build().unwrap().warnings(), [Warning::Undriven("loose".into())]);
}

#[test]
fn widths_are_checked_and_trees_are_shallower() {
    assert_eq!(parts::ripple_adder(0).unwrap_err().to_string(), "the width must be from 1 to 16384, not 0");
    assert!(parts::array_multiplier(usize::MAX).is_err());
    assert!(parts::kogge_stone_adder(64).unwrap().depth() <= 14);
    assert!(parts::dadda_multiplier(32).unwrap().depth() < parts::array_multiplier(32).unwrap().depth());
}

#[test]
fn registers_hold_and_counters_wrap() {
    let (register, counter) = (parts::register(8).unwrap(), parts::counter(3).unwrap());
    let mut run = Simulator::new(&register);
    for (d, load, q) in [(5, 1, 5), (9, 0, 5), (200, 1, 200)] {
        run.set("d", d).and(run.set("load", load)).unwrap();
        run.tick();
        assert_eq!(run.values().get("q"), Ok(q));
    }
    let mut run = Simulator::new(&counter);
    run.set("enable", 1).unwrap();
    (0..11).for_each(|_| run.tick());
    assert_eq!(run.values().get("count"), Ok(3));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn parts_agree_with_integers(width in 1..=64usize, a: u64, b: u64) {
        let [a, b] = [a, b].map(|number| u128::from(number >> (64 - width)));
        let get = |part: Result<gatesim::Netlist, _>, bus: &str| {
            Result::<_, parts::WidthError>::unwrap(part).evaluate(&[("a", a), ("b", b)]).unwrap().get(bus).unwrap()
        };
        for multiplier in [parts::array_multiplier, parts::wallace_multiplier, parts::dadda_multiplier] {
            prop_assert_eq!(get(multiplier(width), "p"), a * b);
        }
        prop_assert_eq!(get(parts::ripple_adder(width), "sum"), a + b);
        prop_assert_eq!(get(parts::kogge_stone_adder(width), "sum"), a + b);
        prop_assert_eq!(get(parts::subtractor(width), "difference"), a.wrapping_sub(b) % (1 << width));
        prop_assert_eq!(get(parts::subtractor(width), "borrow") == 1, a < b);
        prop_assert_eq!(["less", "equal", "greater"].map(|bus| get(parts::comparator(width), bus) == 1), [a < b, a == b, a > b]);
        let mux = parts::multiplexer(width).unwrap();
        let chosen = [0, 1].map(|select| mux.evaluate(&[("a", a), ("b", b), ("select", select)]).unwrap().get("y").unwrap());
        prop_assert_eq!(chosen, [a, b]);
    }

    #[test]
    fn lowering_keeps_behaviour(circuit in circuits(1..6, 0..4, 0..60)) {
        for (lowered, kinds) in [(circuit.to_and_or_not(), &[Gate::And, Gate::Not, Gate::Or][..]), (circuit.to_aig(), &[Gate::And, Gate::Not])] {
            prop_assert!(lowered.gate_counts().keys().all(|gate| kinds.contains(gate)));
            prop_assert_eq!(port_names(&lowered), port_names(&circuit));
            prop_assert_eq!(trace(&lowered), trace(&circuit));
        }
    }
}

#[test]
fn a_bus_past_the_limit_is_refused_and_adds_nothing() {
    let mut builder = Builder::new("wide");
    assert!(builder.try_input_bus("a", usize::MAX).is_err());
    let error = builder.try_bus("a", Builder::MAX_BUS_WIDTH + 1).unwrap_err();
    assert_eq!(error.to_string(), "a bus has at most 16777216 bits, not 16777217");
    assert_eq!(builder.build().unwrap().nets().len(), 0);
}

#[test]
#[should_panic(expected = "a bus has at most 16777216 bits")]
fn a_bus_past_the_limit_panics_as_documented() {
    Builder::new("wide").input_bus("a", usize::MAX);
}
