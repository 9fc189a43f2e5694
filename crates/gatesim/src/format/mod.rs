//! Netlist files.

mod aiger_read;
mod aiger_write;
mod bench;
mod blif;
mod blif_ports;
mod error;
mod hierarchy;
pub(crate) mod naming;
mod options;
mod verilog;

pub use error::{ParseError, ParseErrorKind, WriteError};
pub use options::ReadOptions;

use crate::Netlist;
use crate::model::draft::Draft;
use crate::model::netlist::Interface;
use crate::model::split_index;
use error::{Failure, Parsed};
use itertools::Itertools;
use search_support::text::{self, TextError};
use std::fmt;
use std::path::Path;

const MAX_FILE_BYTES: usize = 1 << 30;
const MAX_NETS: usize = 1 << 23;
const MAX_PINS: usize = 1 << 26;

/// A netlist file format.
///
/// ```
/// use gatesim::Format;
///
/// let netlist = Format::Bench.read("INPUT(a)\nINPUT(b)\nOUTPUT(y)\ny = NAND(a, b)")?;
/// let verilog = Format::Verilog.write(&netlist)?;
/// assert_eq!(Format::Verilog.read(verilog.bytes())?.evaluate(&[("a", 1), ("b", 1)])?.get("y")?, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// ISCAS `.bench`.
    Bench,
    /// Berkeley's `.blif`.
    Blif,
    /// ASCII AIGER, `.aag`. Either AIGER format reads both.
    AigerAscii,
    /// Binary AIGER, `.aig`.
    AigerBinary,
    /// Structural Verilog, `.v`.
    Verilog,
}

/// A file made by [`Format::write`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    bytes: Vec<u8>,
    renames: Vec<(String, String)>,
    reversed_buses: Vec<String>,
    zeroed_latches: Vec<String>,
}

impl Written {
    fn new(bytes: Vec<u8>, renames: Vec<(String, String)>) -> Self {
        Self { bytes, renames, reversed_buses: Vec::new(), zeroed_latches: Vec::new() }
    }

    /// The contents of the file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Each name that the format could not hold, and the name that was written in its place.
    pub fn renames(&self) -> impl ExactSizeIterator<Item = (&str, &str)> {
        self.renames.iter().map(|(old, new)| (old.as_str(), new.as_str()))
    }

    /// The ports declared like Verilog's `[0:7]`, if the format cannot record that. Their bits keep their names and
    /// places, but read as a number from this file, each such bus has its lowest index least significant.
    pub fn reversed_buses(&self) -> impl ExactSizeIterator<Item = &str> {
        self.reversed_buses.iter().map(String::as_str)
    }

    /// The latches that have no first value in the circuit and start at 0 in the file, as all do in `.bench`.
    ///
    /// ```
    /// use gatesim::Format;
    ///
    /// let delay = Format::Blif.read(".inputs d\n.outputs q\n.latch d q 3\n.end")?;
    /// assert!(Format::Bench.write(&delay)?.zeroed_latches().eq(["q"]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn zeroed_latches(&self) -> impl ExactSizeIterator<Item = &str> {
        self.zeroed_latches.iter().map(String::as_str)
    }
}

impl Format {
    /// The format that a file's extension stands for, in either case.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        Some(match path.as_ref().extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "bench" => Self::Bench,
            "blif" => Self::Blif,
            "aag" => Self::AigerAscii,
            "aig" => Self::AigerBinary,
            "v" | "sv" | "vg" => Self::Verilog,
            _ => return None,
        })
    }

    /// The format that a file's first statement belongs to.
    pub fn detect(file: impl AsRef<[u8]>) -> Option<Self> {
        if file.as_ref().starts_with(b"aig ") {
            return Some(Self::AigerBinary);
        }
        let text = text::decode(file.as_ref()).ok()?;
        let first = text.lines().map(str::trim).find(|line| !line.is_empty() && !line.starts_with('#'))?;
        let first = first.to_ascii_lowercase();
        let starts = |prefixes: &[&str]| prefixes.iter().any(|prefix| first.starts_with(prefix));
        [
            (Self::AigerAscii, starts(&["aag"])),
            (Self::Blif, starts(&["."])),
            (Self::Verilog, starts(&["module", "/", "`", "(*"])),
            (Self::Bench, first.contains('(')),
        ]
        .into_iter()
        .find_map(|(format, fits)| fits.then_some(format))
    }

    /// Reads a file's bytes or text, and flattens any hierarchy.
    ///
    /// The circuit is a BLIF file's first model, or the one Verilog module that no other uses.
    pub fn read(self, file: impl AsRef<[u8]>) -> Result<Netlist, ParseError> {
        self.read_with(file, &ReadOptions::default())
    }

    /// Like [`read`](Self::read), for the model or module called `top`. Formats without hierarchy ignore the name.
    pub fn read_module(self, file: impl AsRef<[u8]>, top: &str) -> Result<Netlist, ParseError> {
        self.read_with(file, &ReadOptions::default().with_top(top))
    }

    /// Like [`read`](Self::read), with [`ReadOptions`], which has an example.
    ///
    /// # Errors
    ///
    /// If the file is malformed, uses what gates and one clock cannot express, or is past a limit.
    pub fn read_with(self, file: impl AsRef<[u8]>, options: &ReadOptions) -> Result<Netlist, ParseError> {
        self.read_bytes(file.as_ref(), options)
    }

    fn read_bytes(self, bytes: &[u8], options: &ReadOptions) -> Result<Netlist, ParseError> {
        let top = options.top.as_deref();
        let finish = |draft: Parsed<Draft>| {
            let mut draft = draft?;
            if options.ties_undriven {
                draft.tie_undriven();
            }
            error::validate(draft)
        };
        if bytes.len() > MAX_FILE_BYTES {
            return Err(Failure::limit(0, "bytes", MAX_FILE_BYTES).locate(b""));
        }
        if matches!(self, Self::AigerAscii | Self::AigerBinary) && bytes.starts_with(b"aig ") {
            return finish(aiger_read::read(bytes)).map_err(|failure| failure.locate(bytes));
        }
        let text = text::decode(bytes).map_err(|error| match error {
            TextError::Encoding(location) => ParseError { location, kind: ParseErrorKind::Encoding },
            other => Failure::syntax(0, other).locate(b""),
        })?;
        let draft = match self {
            Self::Bench => bench::read(&text),
            Self::Blif => blif::read(&text, top),
            Self::AigerAscii | Self::AigerBinary => aiger_read::read(text.as_bytes()),
            Self::Verilog => verilog::read(&text, top),
        };
        finish(draft).map_err(|failure| failure.locate(text.as_bytes()))
    }

    /// Writes a circuit, with its ports in order and every name that the format allows.
    pub fn write(self, netlist: &Netlist) -> Result<Written, WriteError> {
        let Interface { inputs, outputs, properties, big_endian, .. } = &netlist.interface;
        let written = match self {
            Self::AigerAscii | Self::AigerBinary => aiger_write::write(netlist, self == Self::AigerBinary),
            _ if !properties.is_empty() => return Err(WriteError::Properties(self)),
            Self::Bench => bench::write(netlist)?,
            Self::Blif => blif::write(netlist),
            Self::Verilog => return Ok(verilog::write(netlist)),
        };
        let buses = inputs.iter().chain(outputs).filter_map(|port| Some(split_index(&port.name)?.0)).dedup();
        let reversed = buses.filter(|&bus| big_endian.binary_search_by(|name| name.as_str().cmp(bus)).is_ok());
        Ok(Written { reversed_buses: reversed.map(String::from).collect(), ..written })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Bench => ".bench",
            Self::Blif => "BLIF",
            Self::AigerAscii => "ASCII AIGER",
            Self::AigerBinary => "binary AIGER",
            Self::Verilog => "Verilog",
        })
    }
}

/// Where `part`, a slice of `text`, starts.
fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The lines of `text` without `#` comments and outer white space.
fn uncommented_lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().map(|line| line.split_once('#').map_or(line, |(code, _)| code).trim())
}
