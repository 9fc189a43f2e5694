//! Parts that come in any width.

use crate::model::builder::{Builder, Wire};
use crate::model::netlist::Netlist;

/// Multipliers grow with the square of their width, and have a lower limit.
pub(super) const MAX_WIDTH: usize = 1 << 14;

/// A part was asked for at a width of 0, or past its limit: 16 bits for a decoder, 128 for memories, 512 for
/// multipliers, and 16,384 for the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the width must be from 1 to {limit}, not {width}")]
pub struct WidthError {
    width: usize,
    limit: usize,
}

/// How many bits number `count` things from 0. A bus has at least one.
pub(super) fn index_width(count: usize) -> usize {
    count.next_power_of_two().ilog2().max(1) as usize
}

/// An empty part, named with its width.
pub(super) fn part_builder(name: &str, width: usize, limit: usize) -> Result<Builder, WidthError> {
    if (1..=limit).contains(&width) {
        Ok(Builder::new(&format!("{name}_{width}")))
    } else {
        Err(WidthError { width, limit })
    }
}

/// A part whose first inputs are the buses `a` and `b`.
pub(super) fn two_operand_part(
    name: &str,
    width: usize,
    limit: usize,
    body: impl FnOnce(&mut Builder, &[Wire], &[Wire]),
) -> Result<Netlist, WidthError> {
    let mut builder = part_builder(name, width, limit)?;
    let (a, b) = (builder.input_bus("a", width), builder.input_bus("b", width));
    body(&mut builder, &a, &b);
    Ok(builder.finish())
}
