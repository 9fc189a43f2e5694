//! Wires and buses by name. Buses are read from the names of their bits, so they survive every file format.

use super::Netlist;
use super::netlist::{Name, NetId};
use rustc_hash::FxHashMap;
use std::sync::OnceLock;

/// Why values could not be put on wires, or read from them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SignalError {
    /// No wire or bus has this name.
    #[error("no wire or bus is named `{0}`")]
    NoSuchName(String),
    /// A gate drives this wire or bus, so it cannot be set.
    #[error("`{0}` is not an input")]
    NotAnInput(String),
    /// This input was left out.
    #[error("the input `{0}` is given no value")]
    Missing(String),
    /// This input was named twice.
    #[error("the input `{0}` is given two values")]
    Repeated(String),
    /// A number has more bits than its bus.
    #[error("{value} does not fit the {width} bits of `{name}`")]
    Overflow {
        /// The bus.
        name: String,
        /// Its width.
        width: usize,
        /// The number.
        value: u128,
    },
    /// The value on this bus needs more than 128 bits.
    #[error("the value of `{0}` does not fit 128 bits")]
    TooWide(String),
    /// A bit of this wire or bus is unknown where 0 or 1 is needed.
    #[error("the value of `{0}` is unknown")]
    Unknown(String),
    /// A vector has the wrong length.
    #[error("expected {expected} bits, found {found}")]
    Length {
        /// The number of wires.
        expected: usize,
        /// The number of values.
        found: usize,
    },
}

impl SignalError {
    pub(crate) fn check_length(expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self::Length { expected, found }) }
    }
}

/// `a[3]` as `a` and 3.
pub(crate) fn split_index(name: &str) -> Option<(&str, i64)> {
    let (bus, digits) = name.strip_suffix(']')?.rsplit_once('[')?;
    let index = i64::from(digits.parse::<i32>().ok()?);
    (!bus.is_empty() && index.to_string() == digits).then_some((bus, index))
}

/// `a3` as `a` and 3.
fn split_digits(name: &str) -> Option<(&str, i64)> {
    let bus = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let index: i32 = name[bus.len()..].parse().ok()?;
    (!bus.is_empty()).then_some((bus, index.into()))
}

/// A wire or a bus.
#[derive(Clone, Debug)]
pub(crate) struct Signal {
    /// Least significant first.
    pub nets: Vec<NetId>,
    /// The indices of the most and the least significant bit, which Verilog writes `[left:right]`.
    pub left: i64,
    pub right: i64,
}

/// What each name stands for. Each table is made when first needed, so naming a port costs nothing per inner wire.
#[derive(Clone, Debug, Default)]
pub(super) struct Signals {
    ports: OnceLock<Table>,
    wires: OnceLock<Table>,
}

#[derive(Clone, Debug, Default)]
struct Table(FxHashMap<Name, Signal>);

impl Table {
    fn of_ports(netlist: &Netlist) -> Self {
        let interface = &netlist.interface;
        let bits: Vec<_> = interface.inputs.iter().chain(&interface.outputs).map(|p| (&p.name, p.net)).collect();
        let mut table = Self::new(&bits, &interface.big_endian);
        table.add_buses(&bits, split_digits, &[]);
        table
    }

    fn of_wires(netlist: &Netlist) -> Self {
        let graph = &netlist.graph;
        let bits: Vec<_> =
            graph.iter().filter_map(|(net, _)| Some((graph.names[net.index()].as_ref()?, net))).collect();
        Self::new(&bits, &netlist.interface.big_endian)
    }

    fn new(bits: &[(&Name, NetId)], big_endian: &[String]) -> Self {
        let mut table = Self::default();
        for &(name, net) in bits {
            table.0.entry(name.clone()).or_insert_with(|| Signal { nets: vec![net], left: 0, right: 0 });
        }
        table.add_buses(bits, split_index, big_endian);
        table
    }

    /// Bits form a bus only if their indices leave no gap.
    fn add_buses(&mut self, bits: &[(&Name, NetId)], split: fn(&str) -> Option<(&str, i64)>, big_endian: &[String]) {
        let mut bits: Vec<_> = bits.iter().filter_map(|&(name, net)| Some((split(name)?, net))).collect();
        bits.sort_unstable();
        bits.dedup();
        for bus in bits.chunk_by(|((a, _), _), ((b, _), _)| a == b) {
            let (((name, lowest), _), ((_, highest), _)) = (bus[0], bus[bus.len() - 1]);
            if bus.iter().zip(lowest..).all(|(&((_, index), _), expected)| index == expected) {
                let nets = bus.iter().map(|&(_, net)| net);
                let signal = if big_endian.binary_search_by(|bus| bus.as_str().cmp(name)).is_ok() {
                    Signal { nets: nets.rev().collect(), left: lowest, right: highest }
                } else {
                    Signal { nets: nets.collect(), left: highest, right: lowest }
                };
                self.0.entry(name.into()).or_insert(signal);
            }
        }
    }
}

impl Netlist {
    /// Where meanings clash, ports come before inner wires.
    pub(crate) fn find_signal(&self, name: &str) -> Option<&Signal> {
        let port = self.signals.ports.get_or_init(|| Table::of_ports(self)).0.get(name);
        port.or_else(|| self.signals.wires.get_or_init(|| Table::of_wires(self)).0.get(name))
    }

    /// The nets of a wire or bus, least significant first.
    pub(crate) fn signal(&self, name: &str) -> Result<&[NetId], SignalError> {
        self.find_signal(name).map(|signal| &signal.nets[..]).ok_or_else(|| SignalError::NoSuchName(name.into()))
    }

    /// Each net of a wire or bus with its bit of `value`.
    pub(crate) fn spread(&self, name: &str, value: u128) -> Result<Vec<(NetId, bool)>, SignalError> {
        let nets = self.signal(name)?;
        if (u128::BITS - value.leading_zeros()) as usize > nets.len() {
            return Err(SignalError::Overflow { name: name.into(), width: nets.len(), value });
        }
        Ok(nets.iter().enumerate().map(|(bit, &net)| (net, bit < 128 && value >> bit & 1 == 1)).collect())
    }

    /// Checks that these wires and buses hold every input once, and nothing else.
    pub(crate) fn check_inputs<'a>(&self, names: impl IntoIterator<Item = &'a str>) -> Result<(), SignalError> {
        let input_name = |index: usize| self.interface.inputs[index].name.to_string();
        let mut given = vec![false; self.input_count()];
        for name in names {
            for net in self.signal(name)? {
                let seen = given.get_mut(net.index()).ok_or_else(|| SignalError::NotAnInput(name.into()))?;
                if std::mem::replace(seen, true) {
                    return Err(SignalError::Repeated(input_name(net.index())));
                }
            }
        }
        given.iter().position(|seen| !seen).map_or(Ok(()), |index| Err(SignalError::Missing(input_name(index))))
    }
}
