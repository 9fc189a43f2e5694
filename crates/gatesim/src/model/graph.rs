//! The nets of a circuit and what drives each, in flat tables that are indexed by net.

use crate::model::gate::Gate;
use crate::model::logic::Logic;
use std::sync::Arc;

/// Shared, since a net, its port and the index of names all hold it.
pub(crate) type Name = Arc<str>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NetId(u32);

impl NetId {
    pub(crate) fn new(index: usize) -> Self {
        Self(index as u32)
    }

    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// A gate's inputs, as a range of [`Graph::pins`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pins {
    start: u32,
    end: u32,
}

/// A latch's value in the first cycle. Only BLIF tells the last two apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Start {
    Zero,
    One,
    DontCare,
    Unknown,
}

impl Start {
    pub(crate) fn value(self) -> Logic {
        match self {
            Self::Zero => Logic::Zero,
            Self::One => Logic::One,
            Self::DontCare | Self::Unknown => Logic::X,
        }
    }
}

impl From<Logic> for Start {
    fn from(value: Logic) -> Self {
        match value {
            Logic::Zero => Self::Zero,
            Logic::One => Self::One,
            Logic::X => Self::DontCare,
        }
    }
}

/// What drives a net.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Source {
    /// Undriven, which only a draft's nets can be.
    Open,
    Input,
    Constant(bool),
    Latch {
        next: NetId,
        start: Start,
    },
    Gate(Gate, Pins),
}

/// The nets of a draft or of a netlist.
#[derive(Clone, Debug, Default)]
pub(crate) struct Graph {
    pub sources: Vec<Source>,
    pub names: Vec<Option<Name>>,
    /// The inputs of all gates, one gate after another.
    pub pins: Vec<NetId>,
}

impl Graph {
    pub(crate) fn len(&self) -> usize {
        self.sources.len()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (NetId, Source)> + '_ {
        self.sources.iter().enumerate().map(|(index, &source)| (NetId::new(index), source))
    }

    pub(crate) fn name(&self, net: NetId) -> Option<&str> {
        self.names[net.index()].as_deref()
    }

    /// The nets that have names.
    pub(crate) fn named_nets(&self) -> impl Iterator<Item = (&Name, NetId)> {
        self.names.iter().enumerate().filter_map(|(index, name)| Some((name.as_ref()?, NetId::new(index))))
    }

    pub(crate) fn is_open(&self, net: NetId) -> bool {
        matches!(self.sources[net.index()], Source::Open)
    }

    pub(crate) fn pins(&self, pins: Pins) -> &[NetId] {
        &self.pins[pins.start as usize..pins.end as usize]
    }

    /// The nets that `net` reads within one cycle.
    pub(crate) fn fanins(&self, net: NetId) -> &[NetId] {
        match self.sources[net.index()] {
            Source::Gate(_, pins) => self.pins(pins),
            _ => &[],
        }
    }

    pub(crate) fn add_pins(&mut self, nets: impl IntoIterator<Item = NetId>) -> Pins {
        let start = self.pins.len() as u32;
        self.pins.extend(nets);
        Pins { start, end: self.pins.len() as u32 }
    }

    /// A source of `other`, with the nets that it reads translated by `map`.
    pub(crate) fn import(&mut self, other: &Self, source: Source, map: &[NetId]) -> Source {
        match source {
            Source::Latch { next, start } => Source::Latch { next: map[next.index()], start },
            Source::Gate(gate, pins) => {
                Source::Gate(gate, self.add_pins(other.pins(pins).iter().map(|net| map[net.index()])))
            }
            _ => source,
        }
    }
}
