//! Why a line of JSON is refused.

use crate::formats::number::ParseNumberError;
use crate::formats::rules::ParseRulesError;

/// The version of the format that is written, and the only one that is read.
pub(super) const VERSION: u64 = 1;

/// Why a line is not a [`Task`](crate::Task).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseTaskError {
    /// It is not a JSON object.
    #[error("column {column}: {cause}")]
    #[non_exhaustive]
    Json {
        /// Where reading ended, counted from 1.
        column: usize,
        /// What was wrong there.
        cause: String,
    },
    /// It is longer than 1 MiB.
    #[error("the line is longer than 1 MiB")]
    TooLong,
    /// It is of a version that this release does not know.
    #[error("only version {VERSION} of the format can be read")]
    Version,
    /// A field is missing or of the wrong kind.
    #[error("the field `{name}` must be {wanted}")]
    #[non_exhaustive]
    Field {
        /// The field.
        name: &'static str,
        /// What it should hold, in words that may change.
        wanted: &'static str,
    },
    /// A number is badly written.
    #[error(transparent)]
    Number(#[from] ParseNumberError),
    /// The rules are badly written.
    #[error(transparent)]
    Rules(#[from] ParseRulesError),
    /// A field that is read stands twice, with different values.
    #[error("the field `{name}` is given twice, with different values")]
    #[non_exhaustive]
    Repeated {
        /// The field.
        name: &'static str,
    },
}
