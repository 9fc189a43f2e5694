//! A three-bit multiplier as a first course builds it: from AND, OR and NOT, by way of a full adder and a
//! ripple-carry adder, with numbers written most significant bit first.

use crate::model::builder::{Builder, Wire};
use crate::model::netlist::Netlist;

fn inputs(builder: &mut Builder, name: &str) -> [Wire; 3] {
    [2, 1, 0].map(|bit| builder.input(&format!("{name}[{bit}]")))
}

fn finish(mut builder: Builder, z: &[Wire]) -> Netlist {
    for (&wire, bit) in z.iter().zip((0..z.len()).rev()) {
        builder.output(&format!("z[{bit}]"), wire);
    }
    builder.finish()
}

/// `a`, `b`, `cin` → `sum`, `cout`, as sums of products in 19 AND, OR and NOT gates.
pub fn full_adder_19() -> Netlist {
    let mut builder = Builder::new("full_adder_19");
    let [a, b, c] = ["a", "b", "cin"].map(|name| builder.input(name));
    let [not_a, not_b, not_c] = [a, b, c].map(|wire| builder.not(wire));
    let odd = [[not_a, not_b, c], [not_a, b, not_c], [a, not_b, not_c], [a, b, c]].map(|[first, second, third]| {
        let pair = builder.and(first, second);
        builder.and(pair, third)
    });
    let halves = [builder.or(odd[0], odd[1]), builder.or(odd[2], odd[3])];
    let sum = builder.or(halves[0], halves[1]);
    let [ab, ac, bc] = [[a, b], [a, c], [b, c]].map(|[first, second]| builder.and(first, second));
    let with_a = builder.or(ab, ac);
    let carry = builder.or(bc, with_a);
    builder.output("sum", sum);
    builder.output("cout", carry);
    builder.finish()
}

/// `x`, `y` of three bits → their sum `z` of four, most significant bit first, from three of [`full_adder_19`].
pub fn ripple3() -> Netlist {
    let mut builder = Builder::new("ripple3");
    let (x, y) = (inputs(&mut builder, "x"), inputs(&mut builder, "y"));
    let adder = full_adder_19();
    let mut z = vec![builder.constant(false)];
    // The first of `z` is the carry so far. Each adder puts its own carry and its sum in that place.
    for place in (0..3).rev() {
        let added = builder.instance(&format!("fa{}", 2 - place), &adder, &[x[place], y[place], z[0]]);
        z.splice(..1, [added[1], added[0]]);
    }
    finish(builder, &z)
}

/// `x`, `y` of three bits → their product `z` of six, most significant bit first, from nine AND gates and two of
/// [`ripple3`].
pub fn m3() -> Netlist {
    let mut builder = Builder::new("m3");
    let (x, y) = (inputs(&mut builder, "x"), inputs(&mut builder, "y"));
    let [high, middle, low] = y.map(|y| x.map(|x| builder.and(x, y)));
    let (adder, zero) = (ripple3(), builder.constant(false));
    let first = builder.instance("first", &adder, &[[zero, low[0], low[1]], middle].concat());
    let second = builder.instance("second", &adder, &[&first[..3], &high].concat());
    finish(builder, &[&second[..], &[first[3], low[2]]].concat())
}
