#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod fast;
mod format;
mod ledger;
mod model;
pub mod parts;
mod picture;
mod proof;
mod sim;

pub use fast::{Compiled, RandomRun};
pub use format::{Format, ParseError, ParseErrorKind, ReadOptions, WriteError, Written};
pub use model::{
    BuildError, Builder, BusWidthError, Driver, Fault, Gate, Logic, Net, Netlist, ParseVectorError, SignalError,
    Vector, Warning, Wire,
};
pub use picture::{PictureError, Waveform};
pub use proof::{Coverage, Method, MultiplierPorts, Operands, PortMatch, ProofError, Query, Solutions, Verdict};
pub use search_support::{Budget, CancelToken, Location, NotFound, Outcome, Progress, StopReason};
pub use sim::{Simulator, Values};
