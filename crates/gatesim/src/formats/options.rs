//! The choices that a caller has in reading a file.

use crate::formats::cells::library::Library;
use crate::formats::error::ParseError;

/// How [`Format::read_with_options`](crate::Format::read_with_options) reads a file.
///
/// ```
/// use gatesim::{Format, ReadOptions, Warning};
///
/// let file = "INPUT(a)\nOUTPUT(y)\ny = OR(a, loose)";
/// assert!(Format::Bench.read(file).is_err());
/// let netlist = Format::Bench.read_with_options(file, &ReadOptions::default().with_undriven_tied(true))?;
/// assert_eq!(netlist.warnings(), [Warning::TiedToZero("loose".into())]);
/// # Ok::<(), gatesim::ParseError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[must_use]
pub struct ReadOptions {
    pub(crate) top: Option<String>,
    pub(crate) ties_undriven: bool,
    pub(crate) libraries: Vec<Library>,
}

impl ReadOptions {
    /// Reads the model or module of this name. Formats without hierarchy ignore it.
    pub fn with_top(self, name: &str) -> Self {
        Self { top: Some(name.into()), ..self }
    }

    /// Whether an undriven wire that reaches an output or a latch is tied to 0 with a warning, as ABC does. By default
    /// it is an error, as it is often a misspelt name.
    pub fn with_undriven_tied(self, ties_undriven: bool) -> Self {
        Self { ties_undriven, ..self }
    }

    /// Adds a Liberty or Verilog file, which supplies the cells that a Verilog or BLIF netlist uses and does not
    /// define. Of several libraries that have a cell, the first counts. The [guide](crate::guide::cells) has more.
    ///
    /// ```
    /// use gatesim::{Format, ReadOptions};
    ///
    /// let liberty = r#"library (tiny) { cell (NAND2) {
    ///     pin (A, B) { direction : input; }
    ///     pin (Y) { direction : output; function : "!(A B)"; }
    /// } }"#;
    /// let options = ReadOptions::default().with_library(liberty)?;
    /// let netlist = "module invert(input a, output y); NAND2 g(.A(a), .B(a), .Y(y)); endmodule";
    /// let inverter = Format::Verilog.read_with_options(netlist, &options)?;
    /// assert_eq!(inverter.evaluate(&[("a", 0)])?.get("y")?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file cannot be divided into cells. The error's location is in this file. What is wrong within a cell is
    /// reported only when a netlist uses that cell.
    pub fn with_library(mut self, file: impl AsRef<[u8]>) -> Result<Self, ParseError> {
        self.libraries.push(Library::read(file.as_ref())?);
        Ok(self)
    }
}
