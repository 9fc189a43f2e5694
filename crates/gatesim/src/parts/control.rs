//! Parts that choose and remember.

use crate::model::builder::{Builder, Wire};
use crate::model::gate::Gate;
use crate::model::logic::Logic;
use crate::model::netlist::Netlist;
use crate::parts::width::{MAX_WIDTH, WidthError, part_builder, two_operand_part};

fn choose(builder: &mut Builder, select: Wire, low: &[Wire], high: &[Wire]) -> Vec<Wire> {
    let deselect = builder.not(select);
    let bit = |(&low, &high)| {
        let (low, high) = (builder.and(deselect, low), builder.and(select, high));
        builder.or(low, high)
    };
    low.iter().zip(high).map(bit).collect()
}

/// Latches that start at 0, and the wires that they sample.
fn state(builder: &mut Builder, width: usize) -> (Vec<Wire>, Vec<Wire>) {
    let next = builder.bus("next", width);
    (next.iter().map(|&next| builder.latch(next, Logic::Zero)).collect(), next)
}

/// `a`, `b`, `select` → `y`, which is `b` if `select` is high and `a` if not.
///
/// # Errors
///
/// If `width` is 0, or more than 16,384.
pub fn multiplexer(width: usize) -> Result<Netlist, WidthError> {
    two_operand_part("multiplexer", width, MAX_WIDTH, |builder, a, b| {
        let select = builder.input("select");
        let chosen = choose(builder, select, a, b);
        builder.output_bus("y", &chosen);
    })
}

/// `d`, `load` → `q`, which starts at 0 and takes the value of `d` at each clock edge while `load` is high.
///
/// # Errors
///
/// If `width` is 0, or more than 16,384.
pub fn register(width: usize) -> Result<Netlist, WidthError> {
    let mut builder = part_builder("register", width, MAX_WIDTH)?;
    let (d, load) = (builder.input_bus("d", width), builder.input("load"));
    let (q, next) = state(&mut builder, width);
    for (next, chosen) in next.into_iter().zip(choose(&mut builder, load, &q, &d)) {
        builder.drive(next, Gate::Buf, &[chosen]);
    }
    builder.output_bus("q", &q);
    Ok(builder.finish())
}

/// `enable`, `reset` → `count`, which starts at 0. At a clock edge `reset` clears it; otherwise `enable` adds one,
/// wrapping round.
///
/// # Errors
///
/// If `width` is 0, or more than 16,384.
pub fn counter(width: usize) -> Result<Netlist, WidthError> {
    let mut builder = part_builder("counter", width, MAX_WIDTH)?;
    let (mut carry, reset) = (builder.input("enable"), builder.input("reset"));
    let keep = builder.not(reset);
    let (count, next) = state(&mut builder, width);
    for bit in 0..width {
        let sum = builder.xor(count[bit], carry);
        if bit + 1 < width {
            carry = builder.and(count[bit], carry);
        }
        builder.drive(next[bit], Gate::And, &[sum, keep]);
    }
    builder.output_bus("count", &count);
    Ok(builder.finish())
}
