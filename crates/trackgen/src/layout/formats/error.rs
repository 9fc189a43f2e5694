//! The error of the readers of catalogues, layouts and building steps.

use search_support::Location;

/// Why a text is not a [`Catalogue`](crate::layout::Catalogue) or a [`Layout`](crate::layout::Layout).
///
/// It prints as the place and the cause. Take them apart to point at the fault in an editor:
///
/// ```
/// use trackgen::layout::{Catalogue, Layout};
///
/// let error = Layout::from_steps(&Catalogue::brio(), "A\nA, E").unwrap_err();
/// assert_eq!(error.location().to_string(), "line 2, column 4");
/// assert_eq!(error.message(), "say which way E goes: left or right");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {message}")]
pub struct ParseError {
    location: Location,
    message: String,
}

impl ParseError {
    /// A fault at a byte of a text.
    pub(super) fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        Self { location: Location::of_offset(text, offset), message: message.into() }
    }

    /// Where the fault is.
    pub fn location(&self) -> Location {
        self.location
    }

    /// What the fault is.
    pub fn message(&self) -> &str {
        &self.message
    }
}
