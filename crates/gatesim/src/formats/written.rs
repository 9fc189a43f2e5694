//! What writing a circuit gives.

use crate::formats::format::Format;

/// A file made by [`Format::write`].
///
/// Save its [`bytes`](Self::bytes). The other methods list what the format could not keep.
///
/// ```
/// use gatesim::{Builder, Format};
///
/// let mut builder = Builder::new("wire");
/// let input = builder.input("carry in");
/// builder.output("y", input);
/// let written = Format::Bench.write(&builder.build()?)?;
/// assert!(str::from_utf8(written.bytes())?.contains("INPUT(carry_in)"));
/// assert!(written.renames().eq([("carry in", "carry_in")]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Written {
    pub(crate) bytes: Vec<u8>,
    pub(crate) renames: Vec<(String, String)>,
    pub(crate) reversed_buses: Vec<String>,
    pub(crate) zeroed_latches: Vec<String>,
}

impl Written {
    pub(crate) fn new(bytes: Vec<u8>, renames: Vec<(String, String)>) -> Self {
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

/// Why a circuit could not be written.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum WriteError {
    /// The circuit has AIGER 1.9 sections, and this format has no place for them.
    #[error("{0} cannot hold bad-state, constraint, justice or fairness properties; write AIGER")]
    Properties(Format),
    /// This latch starts at 1, and the `DFF` of a `.bench` file starts at 0.
    #[error(".bench cannot hold the latch `{0}`, which starts at 1")]
    LatchStart(String),
}
