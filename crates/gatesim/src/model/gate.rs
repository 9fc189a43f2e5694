//! The kinds of gate. Each is an AND, an OR or an XOR of its inputs, inverted or not.

use crate::model::logic::Logic;
use std::fmt;

/// A kind of gate. `Not` and `Buf` take one input, and the others one or more.
///
/// [`Builder::gate`](crate::Builder::gate) adds one, and [`Netlist::gate_counts`](crate::Netlist::gate_counts) counts
/// them.
///
/// ```
/// use gatesim::{Builder, Gate};
///
/// let mut builder = Builder::new("parity");
/// let data = builder.input_bus("data", 8);
/// let odd = builder.gate(Gate::Xor, &data);
/// builder.output("odd", odd);
/// assert_eq!(builder.build()?.evaluate(&[("data", 0b1011)])?.get("odd")?, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Gate {
    /// High if every input is.
    And,
    /// The inverse of `And`.
    Nand,
    /// High if any input is.
    Or,
    /// The inverse of `Or`.
    Nor,
    /// High if an odd number of inputs are.
    Xor,
    /// The inverse of `Xor`.
    Xnor,
    /// The inverse of its input.
    Not,
    /// A copy of its input.
    Buf,
}

/// What a gate does to its inputs before any inversion.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    And,
    Or,
    Xor,
}

impl Gate {
    pub(crate) const ALL: [Self; 8] =
        [Self::And, Self::Nand, Self::Or, Self::Nor, Self::Xor, Self::Xnor, Self::Not, Self::Buf];

    /// The name of Verilog's primitive.
    pub(crate) fn keyword(self) -> &'static str {
        ["and", "nand", "or", "nor", "xor", "xnor", "not", "buf"][self as usize]
    }

    pub(crate) fn fold(self) -> Fold {
        match self {
            Self::And | Self::Nand | Self::Not | Self::Buf => Fold::And,
            Self::Or | Self::Nor => Fold::Or,
            Self::Xor | Self::Xnor => Fold::Xor,
        }
    }

    pub(crate) fn inverts(self) -> bool {
        matches!(self, Self::Nand | Self::Nor | Self::Xnor | Self::Not)
    }

    pub(crate) fn is_unary(self) -> bool {
        matches!(self, Self::Not | Self::Buf)
    }

    /// With `Zero < X < One`, AND is the minimum and OR the maximum.
    pub(crate) fn apply(self, inputs: impl Iterator<Item = Logic>) -> Logic {
        let value = match self.fold() {
            Fold::And => inputs.fold(Logic::One, Logic::min),
            Fold::Or => inputs.fold(Logic::Zero, Logic::max),
            Fold::Xor => inputs.fold(Logic::Zero, Logic::xor),
        };
        if self.inverts() { !value } else { value }
    }
}

impl fmt::Display for Gate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.keyword().to_ascii_uppercase())
    }
}
