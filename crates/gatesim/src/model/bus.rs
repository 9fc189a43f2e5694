//! Numbers on wires and buses that are given by name.

use crate::model::graph::NetId;
use crate::model::netlist::Netlist;
use crate::model::number::{bit_of, fits};
use crate::model::signals::Signal;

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

impl Netlist {
    pub(crate) fn find_signal(&self, name: &str) -> Option<&Signal> {
        self.signals.find(name, &self.graph, &self.interface)
    }

    /// The nets of a wire or bus, least significant first.
    pub(crate) fn signal(&self, name: &str) -> Result<&[NetId], SignalError> {
        self.find_signal(name).map(|signal| &signal.nets[..]).ok_or_else(|| SignalError::NoSuchName(name.into()))
    }

    /// Each net of a wire or bus with its bit of `value`.
    pub(crate) fn spread(&self, name: &str, value: u128) -> Result<Vec<(NetId, bool)>, SignalError> {
        let nets = self.signal(name)?;
        if !fits(value, nets.len()) {
            return Err(SignalError::Overflow { name: name.into(), width: nets.len(), value });
        }
        Ok(nets.iter().enumerate().map(|(bit, &net)| (net, bit_of(value, bit))).collect())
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
