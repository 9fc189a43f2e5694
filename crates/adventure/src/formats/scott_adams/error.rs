//! The error of importing a game.

use search_support::Location;

/// Why a file is not a game in the Scott Adams format, and where that shows.
///
/// ```
/// let error = adventure::scott_adams::import(b"0\n65\nmany\n").unwrap_err();
/// assert_eq!(error.location().line, 3);
/// assert_eq!(error.to_string(), "line 3, column 1: expected the last action's number, from 0 to 1999, but found `many`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {cause}")]
pub struct ImportError {
    location: Location,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Cause {
    #[error("the file is larger than 1 MiB")]
    TooLarge,
    #[error("not valid text; save the file as UTF-8")]
    Encoding,
    #[error("expected {what}, but found {found}")]
    Expected { what: String, found: String },
    #[error("this text has no closing quote")]
    UnclosedText,
    #[error("this text is longer than {0} bytes; is a closing quote missing?")]
    LongText(usize),
    #[error("this action names {kind} {number}, but the last is {last}")]
    OutOfRange { kind: &'static str, number: usize, last: usize },
    #[error("this action has too few parameters for its commands")]
    NoParameter,
    #[error("this action has the command {0}, which the format does not define")]
    UnknownCommand(usize),
    #[error("the game does not fit a world file: {0}")]
    Unfit(String),
}

impl ImportError {
    /// Where the fault is.
    pub fn location(&self) -> Location {
        self.location
    }
}

impl Cause {
    pub fn at(self, location: Location) -> ImportError {
        ImportError { location, cause: self }
    }
}
