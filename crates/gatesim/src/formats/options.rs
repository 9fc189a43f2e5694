//! The choices that a caller has in reading a file.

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
}
