//! Values written as `sum=8 carry=0`.

use crate::model::grouping::Group;
use crate::model::number::{self, Radix};
use crate::model::values::Values;
use crate::model::vector::Vector;
use itertools::Itertools;
use std::fmt;

/// The values of some wires and buses, which print as `a=3 b=5`.
///
/// Use it to show a person the [inputs](Values::named_inputs), the [outputs](Values::named_outputs) or the
/// [latches](Values::named_latches) of a cycle. `{}` prints decimal, `{:x}` hexadecimal and `{:b}` binary, at any width.
/// A bus with unknown bits is always binary, as in `0b1x0`, and a single bit is `0`, `1` or `x`.
/// [`Netlist::parse_inputs`](crate::Netlist::parse_inputs) reads the same text.
///
/// ```
/// let subtractor = gatesim::parts::subtractor(8)?;
/// let outputs = subtractor.evaluate(&[("a", 3), ("b", 5)])?.named_outputs();
/// assert_eq!(format!("{outputs}"), "difference=254 borrow=1");
/// assert_eq!(format!("{outputs:x}"), "difference=0xfe borrow=1");
/// assert_eq!(format!("{outputs:b}"), "difference=0b11111110 borrow=1");
/// assert!(outputs.iter().map(|(name, bits)| (name, bits.len())).eq([("difference", 8), ("borrow", 1)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NamedValues(Vec<(String, Vector)>);

impl NamedValues {
    /// Each name with its bits, least significant first.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&str, &Vector)> {
        self.0.iter().map(|(name, bits)| (name.as_str(), bits))
    }

    fn write(&self, radix: Radix, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(|(name, bits)| format!("{name}={}", number::to_text(bits, radix))).join(" "))
    }
}

impl fmt::Display for NamedValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(Radix::Decimal, f)
    }
}

impl fmt::LowerHex for NamedValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(Radix::Hexadecimal, f)
    }
}

impl fmt::Binary for NamedValues {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(Radix::Binary, f)
    }
}

impl Values<'_> {
    /// The inputs as buses, in port order.
    ///
    /// ```
    /// let m3 = gatesim::parts::m3();
    /// assert_eq!(m3.query()?.fix("z", 49)?.solve().into_result()?.named_inputs().to_string(), "x=7 y=7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn named_inputs(&self) -> NamedValues {
        self.of_groups(&self.netlist.input_groups())
    }

    /// The outputs as buses, in port order. [`NamedValues`] has an example.
    pub fn named_outputs(&self) -> NamedValues {
        self.of_groups(&self.netlist.output_groups())
    }

    /// The latches that have names, as buses.
    ///
    /// ```
    /// let file = gatesim::parts::register_file(8, 2)?;
    /// let mut simulator = gatesim::Simulator::new(&file);
    /// simulator.set("r1", 200)?;
    /// assert_eq!(simulator.values().named_latches().to_string(), "r0=0 r1=200");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn named_latches(&self) -> NamedValues {
        self.of_groups(&self.netlist.latch_groups())
    }

    fn of_groups(&self, groups: &[Group<'_>]) -> NamedValues {
        let bits = |group: &Group<'_>| group.nets.iter().map(|net| self.nets[net.index()]).collect::<Vector>();
        NamedValues(groups.iter().map(|group| (group.name.to_string(), bits(group))).collect())
    }
}
