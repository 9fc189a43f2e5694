//! Why a file could not be read.

use crate::formats::limits::{MAX_NETS, MAX_PINS};
use crate::model::draft::{Draft, Offset};
use crate::model::fault::Fault;
use crate::model::netlist::Netlist;
use search_support::Location;
use std::fmt::Display;

/// Why a file could not be read.
///
/// Its message gives the line, the column and the cause.
///
/// ```
/// use gatesim::{Format, ParseErrorKind};
///
/// let error = Format::Bench.read("INPUT(a)\nOUTPUT(y)\ny = MAYBE(a)").unwrap_err();
/// assert!(error.to_string().starts_with("line 3, column 5: expected AND"));
/// assert!(matches!(error.kind(), ParseErrorKind::Syntax(_)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {kind}{}", .kind.remedy())]
pub struct ParseError {
    pub(crate) location: Location,
    pub(crate) kind: ParseErrorKind,
}

impl ParseError {
    /// Where the trouble is.
    pub fn location(&self) -> Location {
        self.location
    }

    /// What the trouble is.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// The bytes are neither UTF-8 nor UTF-16.
    #[error("not valid text; save the file as UTF-8")]
    Encoding,
    /// The file breaks the rules of its format.
    #[error("{0}")]
    Syntax(String),
    /// The file uses this construct, which has no meaning as gates and one clock.
    #[error("{0} is not supported")]
    Unsupported(String),
    /// The file is past one of the readers' limits.
    #[error("more than the limit of {limit} {what}")]
    Limit {
        /// What there is too much of.
        what: &'static str,
        /// The most that is read.
        limit: usize,
    },
    /// The file describes a malformed circuit. This is its first fault.
    #[error(transparent)]
    Circuit(Fault),
}

impl ParseErrorKind {
    /// The end of a message, if an option would let the file be read.
    fn remedy(&self) -> &'static str {
        match self {
            Self::Circuit(Fault::Undriven(_)) => "; `ReadOptions::with_undriven_tied` ties such wires to 0",
            _ => "",
        }
    }
}

/// A parse error that is not yet placed on a line.
#[derive(Debug)]
pub(crate) struct Failure {
    at: Offset,
    kind: ParseErrorKind,
}

pub(crate) type Parsed<T> = Result<T, Failure>;

impl Failure {
    pub(crate) fn syntax(at: Offset, message: impl Display) -> Self {
        Self { at, kind: ParseErrorKind::Syntax(message.to_string()) }
    }

    pub(crate) fn expected(at: Offset, what: impl Display, found: &str) -> Self {
        let visible = |c: char| match c {
            _ if c.is_whitespace() => " ".into(),
            _ if c.is_control() => c.escape_unicode().to_string(),
            _ => c.to_string(),
        };
        match found.chars().take(40).map(visible).collect::<String>() {
            found if found.is_empty() => Self::syntax(at, format_args!("expected {what}, found nothing")),
            found => Self::syntax(at, format_args!("expected {what}, found `{found}`")),
        }
    }

    pub(crate) fn unsupported(at: Offset, construct: impl Display) -> Self {
        Self { at, kind: ParseErrorKind::Unsupported(construct.to_string()) }
    }

    pub(crate) fn limit(at: Offset, what: &'static str, limit: usize) -> Self {
        Self { at, kind: ParseErrorKind::Limit { what, limit } }
    }

    pub(crate) fn locate(self, file: &[u8]) -> ParseError {
        let before = String::from_utf8_lossy(&file[..self.at.min(file.len())]);
        ParseError { location: Location::of_offset(&before, before.len()), kind: self.kind }
    }
}

pub(crate) fn check_limit(at: Offset, count: usize, what: &'static str, limit: usize) -> Parsed<()> {
    if count > limit { Err(Failure::limit(at, what, limit)) } else { Ok(()) }
}

/// Fails at a draft's first fault, or once it is too large. Readers call it after each statement.
pub(crate) fn check(draft: &Draft) -> Parsed<()> {
    if let Some((at, fault)) = draft.faults.first() {
        return Err(Failure { at: *at, kind: ParseErrorKind::Circuit(fault.clone()) });
    }
    check_limit(draft.at, draft.graph.len(), "nets", MAX_NETS)?;
    check_limit(draft.at, draft.graph.pins.len(), "gate inputs", MAX_PINS)
}

pub(crate) fn validate(draft: Draft) -> Parsed<Netlist> {
    draft.validate().map_err(|mut faults| {
        let (at, fault) = faults.swap_remove(0);
        Failure { at, kind: ParseErrorKind::Circuit(fault) }
    })
}
