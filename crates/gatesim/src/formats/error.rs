//! Why a file could not be read.

use crate::formats::limits::{MAX_NETS, MAX_PINS};
use crate::model::draft::{Draft, Offset};
use crate::model::fault::Fault;
use crate::model::netlist::Netlist;
use search_support::Location;
use search_support::text::TextError;
use std::fmt::{self, Display};

/// Why a file could not be read.
///
/// Its message gives the line, the column and the cause, and what helps if anything does.
///
/// ```
/// use gatesim::{Format, ParseErrorKind};
///
/// let error = Format::Bench.read("INPUT(a)\nOUTPUT(y)\ny = MAYBE(a)").unwrap_err();
/// assert!(error.to_string().starts_with("line 3, column 5: expected AND"));
/// assert!(matches!(error.kind(), ParseErrorKind::Syntax(_)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ParseError {
    location: Location,
    kind: ParseErrorKind,
    advice: Option<String>,
}

impl Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.location, self.kind)?;
        self.advice.as_deref().or(self.kind.remedy()).map_or(Ok(()), |advice| write!(f, "; {advice}"))
    }
}

impl ParseError {
    pub(crate) fn of_text(error: TextError) -> Self {
        match error {
            TextError::Encoding(location) => Self { location, kind: ParseErrorKind::Encoding, advice: None },
            other => Failure::syntax(0, other).locate(b""),
        }
    }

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
    fn remedy(&self) -> Option<&'static str> {
        match self {
            Self::Circuit(Fault::Undriven(_)) => Some("`ReadOptions::with_undriven_tied` ties such wires to 0"),
            _ => None,
        }
    }
}

/// A parse error that is not yet placed on a line.
#[derive(Debug)]
pub(crate) struct Failure {
    at: Offset,
    kind: ParseErrorKind,
    advice: Option<String>,
}

pub(crate) type Parsed<T> = Result<T, Failure>;

impl Failure {
    fn new(at: Offset, kind: ParseErrorKind) -> Self {
        Self { at, kind, advice: None }
    }

    pub(crate) fn syntax(at: Offset, message: impl Display) -> Self {
        Self::new(at, ParseErrorKind::Syntax(message.to_string()))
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
        Self::new(at, ParseErrorKind::Unsupported(construct.to_string()))
    }

    pub(crate) fn limit(at: Offset, what: &'static str, limit: usize) -> Self {
        Self::new(at, ParseErrorKind::Limit { what, limit })
    }

    /// Ends the message with what the user can do.
    pub(crate) fn advise(self, advice: impl Display) -> Self {
        Self { advice: Some(advice.to_string()), ..self }
    }

    /// Names the signal in whose value an unsupported construct stands.
    pub(crate) fn in_value_of(mut self, signal: &str) -> Self {
        if let ParseErrorKind::Unsupported(construct) = &mut self.kind {
            *construct = format!("{construct}, in the value of `{signal}`,");
        }
        self
    }

    /// Moves a failure in a cell to the place that uses the cell, with words that lead from there to it.
    pub(crate) fn within(self, at: Offset, context: impl Display) -> Self {
        let kind = match self.kind {
            ParseErrorKind::Unsupported(construct) => ParseErrorKind::Unsupported(format!("{context}: {construct}")),
            limit @ ParseErrorKind::Limit { .. } => limit,
            other => ParseErrorKind::Syntax(format!("{context}: {other}")),
        };
        Self { at, kind, advice: self.advice }
    }

    pub(crate) fn location(&self, file: &[u8]) -> Location {
        let before = String::from_utf8_lossy(&file[..self.at.min(file.len())]);
        Location::of_offset(&before, before.len())
    }

    pub(crate) fn locate(self, file: &[u8]) -> ParseError {
        ParseError { location: self.location(file), kind: self.kind, advice: self.advice }
    }
}

pub(crate) fn check_limit(at: Offset, count: usize, what: &'static str, limit: usize) -> Parsed<()> {
    if count > limit { Err(Failure::limit(at, what, limit)) } else { Ok(()) }
}

/// Fails at a draft's first fault, or once it is too large. Readers call it after each statement.
pub(crate) fn check(draft: &Draft) -> Parsed<()> {
    if let Some((at, fault)) = draft.faults.first() {
        return Err(Failure::new(*at, ParseErrorKind::Circuit(fault.clone())));
    }
    check_limit(draft.at, draft.graph.len(), "nets", MAX_NETS)?;
    check_limit(draft.at, draft.graph.pins.len(), "gate inputs", MAX_PINS)
}

pub(crate) fn validate(draft: Draft) -> Parsed<Netlist> {
    draft.validate().map_err(|mut faults| {
        let (at, fault) = faults.swap_remove(0);
        Failure::new(at, ParseErrorKind::Circuit(fault))
    })
}
