//! Why a file could not be read or written.

use super::{Format, MAX_NETS, MAX_PINS};
use crate::model::draft::{Draft, Offset};
use crate::{Fault, Netlist};
use search_support::Location;
use std::fmt::Display;

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {kind}{}", .kind.remedy())]
pub struct ParseError {
    pub(super) location: Location,
    pub(super) kind: ParseErrorKind,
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

/// A parse error that is not yet placed on a line.
#[derive(Debug)]
pub(super) struct Failure(Offset, ParseErrorKind);

pub(super) type Parsed<T> = Result<T, Failure>;

impl Failure {
    pub(super) fn syntax(at: Offset, message: impl Display) -> Self {
        Self(at, ParseErrorKind::Syntax(message.to_string()))
    }

    pub(super) fn expected(at: Offset, what: impl Display, found: &str) -> Self {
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

    pub(super) fn unsupported(at: Offset, construct: impl Display) -> Self {
        Self(at, ParseErrorKind::Unsupported(construct.to_string()))
    }

    pub(super) fn limit(at: Offset, what: &'static str, limit: usize) -> Self {
        Self(at, ParseErrorKind::Limit { what, limit })
    }

    pub(super) fn locate(self, file: &[u8]) -> ParseError {
        let before = String::from_utf8_lossy(&file[..self.0.min(file.len())]);
        ParseError { location: Location::of_offset(&before, before.len()), kind: self.1 }
    }
}

pub(super) fn check_limit(at: Offset, count: usize, what: &'static str, limit: usize) -> Parsed<()> {
    if count > limit { Err(Failure::limit(at, what, limit)) } else { Ok(()) }
}

/// Fails at a draft's first fault, or once it is too large. Readers call it after each statement.
pub(super) fn check(draft: &Draft) -> Parsed<()> {
    if let Some((at, fault)) = draft.faults.first() {
        return Err(Failure(*at, ParseErrorKind::Circuit(fault.clone())));
    }
    check_limit(draft.at, draft.graph.len(), "nets", MAX_NETS)?;
    check_limit(draft.at, draft.graph.pins.len(), "gate inputs", MAX_PINS)
}

pub(super) fn validate(draft: Draft) -> Parsed<Netlist> {
    draft.validate().map_err(|mut faults| {
        let (at, fault) = faults.swap_remove(0);
        Failure(at, ParseErrorKind::Circuit(fault))
    })
}
