//! The limits of an expression, and why a text is not one.

use crate::model::number::MAX_LENGTH;
use search_support::Location;

/// The most brackets and operators that may be open at once.
pub(super) const MAX_NESTING: usize = 200;
/// The most numbers and operators in all.
pub(super) const MAX_NODES: usize = 1000;

/// Where and why a text is not an expression.
///
/// ```
/// use exprsearch::{Expr, ParseErrorKind};
///
/// let error = "7//2".parse::<Expr>().unwrap_err();
/// assert_eq!(error.kind(), &ParseErrorKind::NoSuchOperator("//"));
/// assert_eq!(error.to_string(), "line 1, column 2: there is no operator `//`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {kind}")]
pub struct ParseError {
    pub(super) location: Location,
    pub(super) kind: ParseErrorKind,
}

/// The cause of a [`ParseError`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// Something else was needed here.
    #[error("expected {wanted}, found {}", found.map_or("the end".into(), |c| format!("`{}`", c.escape_debug())))]
    #[non_exhaustive]
    Expected {
        /// In words, which may change.
        wanted: &'static str,
        /// `None` is the end of the text.
        found: Option<char>,
    },
    /// An operator of some programming language, such as `//`.
    #[error("there is no operator `{0}`")]
    NoSuchOperator(&'static str),
    /// A product without a sign has two meanings here, as in `8/2(2+2)` or `2\frac{1}{2}`.
    #[error("this can be read in two ways; write the operator or add brackets")]
    Ambiguous,
    /// The text passes a limit of size.
    #[error("too large: the limits are {MAX_NESTING} levels, {MAX_NODES} terms and {MAX_LENGTH} digits to a number")]
    TooLarge,
}

impl ParseError {
    /// Where the fault is.
    pub fn location(&self) -> Location {
        self.location
    }

    /// What the fault is.
    pub fn kind(&self) -> &ParseErrorKind {
        &self.kind
    }
}
