//! Equivalence that rests on a hard fact about control signals.

use crate::corpus::{load, path};
use crate::plain::evaluate;
use gatesim::{Budget, Builder, Gate, Netlist, PortMatch, Wire, parts};
use itertools::Itertools;

/// A wide bus, gated by two middle bits of a product. `grouped` makes their AND a gate of its own. Bit `faulty` of the
/// bus also passes for one value of all the other inputs.
fn gated_bus(multiplier: &Netlist, grouped: bool, faulty: Option<usize>) -> Netlist {
    let mut builder = Builder::new("gated");
    let (operands, data) = (builder.input_bus("operands", multiplier.input_count()), builder.input_bus("data", 64));
    let product = builder.instance("multiplier", multiplier, &operands);
    let (x, y) = (product[5], product[6]);
    let gate = |&bit: &Wire| builder.gate(Gate::And, &if grouped { [x, y, bit] } else { [bit, x, y] });
    let mut outputs = data.iter().map(gate).collect_vec();
    if let Some(bit) = faulty {
        let pattern = data.iter().step_by(2).zip(&data[32..]).map(|(&a, &b)| builder.xor(a, b)).collect_vec();
        let trigger = builder.gate(Gate::And, &pattern);
        outputs[bit] = builder.or(outputs[bit], trigger);
    }
    builder.output_bus("out", &outputs);
    builder.build().unwrap()
}

#[test]
fn a_fact_about_control_signals_proves_a_whole_bus_and_hides_no_fault() {
    let (array, dadda) = (parts::array_multiplier(7).unwrap(), parts::dadda_multiplier(7).unwrap());
    let reference = gated_bus(&array, true, None);
    assert!(reference.prove_equivalent(&gated_bus(&dadda, false, None)).unwrap().is_proved());
    let faulty = gated_bus(&dadda, false, Some(60));
    let vector = reference.prove_equivalent(&faulty).unwrap().counterexample().unwrap().clone();
    assert_ne!(evaluate(&reference, &vector), evaluate(&faulty, &vector));
}

#[test]
#[ignore = "needs TEST_DATA"]
fn the_best_results_of_the_epfl_suite_equal_their_originals() {
    for best in ["max_depth_2024", "max_size_2024", "arbiter_depth_2022", "arbiter_size_2024"] {
        let original = load(path(&format!("epfl/{}.aig", best.split('_').next().unwrap())));
        let best = load(path(&format!("epfl/{best}.blif")));
        assert!(original.prove_equivalent_with(&best, PortMatch::ByPosition, &Budget::default()).unwrap().is_proved());
    }
}
