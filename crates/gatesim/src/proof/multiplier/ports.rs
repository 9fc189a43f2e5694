//! Which ports of a multiplier are its operands and its product.

use crate::model::netlist::{NetId, Port};
use crate::{Netlist, ProofError};
use itertools::Itertools;
use std::fmt;

/// Which ports of a multiplier are which.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MultiplierPorts {
    /// The inputs are the operands and the outputs their product, all least significant bit first, in port order.
    ///
    /// If the names of the inputs make two buses, or a bus and a wire, those are the operands. Otherwise the operands
    /// are the first half of the inputs and the second.
    #[default]
    LsbFirst,
    /// The same, most significant bit first.
    MsbFirst,
    /// Each number is these wires and buses, least significant first.
    Named {
        /// One operand.
        a: Vec<String>,
        /// The other.
        b: Vec<String>,
        /// Their product.
        product: Vec<String>,
    },
}

/// The wires and buses that a proof takes for a multiplier's numbers, each least significant first.
///
/// A refutation holds for these, so show them beside it. [`MultiplierPorts::operands`] has an example.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Operands {
    /// One operand.
    pub a: Vec<String>,
    /// The other.
    pub b: Vec<String>,
    /// Their product.
    pub product: Vec<String>,
}

impl fmt::Display for Operands {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, product] = [&self.a, &self.b, &self.product].map(|names| match &names[..] {
            [first, second, _, _, .., last] => format!("{first} {second} ... {last}"),
            few => few.join(" "),
        });
        write!(f, "({a}) * ({b}) = ({product}), least significant first")
    }
}

/// The operands and the product, least significant bit first.
pub(super) type Numbers<T> = [Vec<T>; 3];

/// What the bits of a bus have in common, however they are numbered: `a[3]`, `a3`, `a_3_` or `a<3>`.
fn stem(port: &Port) -> &str {
    port.name.trim_end_matches(|c: char| !c.is_alphanumeric()).trim_end_matches(|c: char| c.is_ascii_digit())
}

impl MultiplierPorts {
    /// Which ports of `netlist` this choice stands for.
    ///
    /// # Errors
    ///
    /// If they cannot be those of a multiplier.
    ///
    /// ```
    /// let operands = gatesim::MultiplierPorts::LsbFirst.operands(&gatesim::parts::array_multiplier(2)?)?;
    /// assert_eq!(operands.b, ["b[0]", "b[1]"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn operands(&self, netlist: &Netlist) -> Result<Operands, ProofError> {
        self.nets(netlist)?;
        let [a, b, product] = match self {
            Self::Named { a, b, product } => [a, b, product].map(Vec::clone),
            _ => self.unnamed(netlist)?.map(|ports| ports.iter().map(|port| port.name.to_string()).collect()),
        };
        Ok(Operands { a, b, product })
    }

    pub(super) fn nets(&self, netlist: &Netlist) -> Result<Numbers<NetId>, ProofError> {
        let numbers: Numbers<NetId> = if let Self::Named { a, b, product } = self {
            netlist.check_inputs(a.iter().chain(b).map(String::as_str))?;
            let nets = |names: &[String]| names.iter().map(|name| netlist.signal(name)).collect::<Result<Vec<_>, _>>();
            [nets(a)?, nets(b)?, nets(product)?].map(|buses| buses.concat())
        } else {
            self.unnamed(netlist)?.map(|ports| ports.iter().map(|port| port.net).collect())
        };
        let (inputs, outputs) = (netlist.input_count(), numbers[2].len());
        if inputs != outputs || numbers.iter().any(Vec::is_empty) {
            return Err(ProofError::NotAMultiplier { inputs, outputs });
        }
        Ok(numbers)
    }

    /// Puts numbers that are in port order least significant bit first.
    pub(super) fn oriented<T>(&self, mut numbers: Numbers<T>) -> Numbers<T> {
        if *self == Self::MsbFirst {
            numbers.iter_mut().for_each(|bits| bits.reverse());
        }
        numbers
    }

    fn unnamed<'a>(&self, netlist: &'a Netlist) -> Result<Numbers<&'a Port>, ProofError> {
        let (inputs, outputs) = (&netlist.interface.inputs, &netlist.interface.outputs);
        let (a, b) = match inputs.iter().map(stem).unique().take(3).collect_vec()[..] {
            [first, _] => inputs.iter().partition(|port| stem(port) == first),
            _ if inputs.len().is_multiple_of(2) => {
                let (a, b) = inputs.split_at(inputs.len() / 2);
                (a.iter().collect(), b.iter().collect())
            }
            _ => return Err(ProofError::NotAMultiplier { inputs: inputs.len(), outputs: outputs.len() }),
        };
        Ok(self.oriented([a, b, outputs.iter().collect()]))
    }
}
