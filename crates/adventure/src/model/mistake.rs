//! What can be wrong with a world. A world that loads keeps its warnings in the same form.

use crate::model::ids::MAX_OF_A_KIND;
use itertools::Itertools;
use search_support::Location;

/// The latest version of world files. This release reads the earlier ones too.
pub(crate) const WORLD_FORMAT: i64 = 2;

/// One fault in a world file.
///
/// A [`LoadError`](crate::LoadError) lists those that keep a world from loading, and
/// [`World::warnings`](crate::World::warnings) those that do not.
///
/// ```
/// use adventure::{MistakeKind, World};
///
/// let error = "format = 1\nstart = 'hall'\n[rooms.hall]".parse::<World>().unwrap_err();
/// assert_eq!(error.mistakes()[0].kind(), &MistakeKind::Missing("title"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {kind}")]
pub struct Mistake {
    pub(crate) location: Location,
    pub(crate) kind: MistakeKind,
}

/// The cause of a [`Mistake`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MistakeKind {
    /// The bytes are neither UTF-8 nor UTF-16.
    #[error("not valid text; save the file as UTF-8")]
    Encoding,
    /// The text is not TOML.
    #[error("{0}")]
    Syntax(String),
    /// The file is in another version of the format.
    #[error("format {0} is not supported; this release reads formats 1 to {WORLD_FORMAT}")]
    Format(i64),
    /// The file passes a limit of size.
    #[error("too large: the limits are 4 MiB, and {MAX_OF_A_KIND} each of rooms, things, variables, rules and endings")]
    TooLarge,
    /// Open commands and vehicles stand for more rules and moves than a world may have.
    #[error(
        "too large: open commands and vehicles may stand for 4 MiB of rules; use fewer objects or a smaller counter"
    )]
    TooMuchExpansion,
    /// A table lacks this field.
    #[error("the field `{0}` is missing")]
    Missing(&'static str),
    /// A value is not what is described here.
    #[error("expected {0}")]
    Expected(String),
    /// A name refers to nothing.
    #[error("there is no {kind} `{id}`{}", .suggestion.iter().map(|id| format!("; did you mean `{id}`?")).join(""))]
    #[non_exhaustive]
    Unknown {
        /// What it should name, such as "room" or "field".
        kind: &'static str,
        /// The name as written.
        id: String,
        /// A similar name that exists.
        suggestion: Option<String>,
    },
    /// Two ids, names or directions read alike.
    #[error("`{0}` is already in use")]
    Duplicate(String),
    /// A name or command has no words, or words with a built-in meaning.
    #[error("`{0}` cannot be used here: it has no words, or a built-in meaning")]
    Reserved(String),
    /// The parts are well formed, but do not go together.
    #[error("`{id}` {reason}")]
    #[non_exhaustive]
    Conflict {
        /// What is at fault.
        id: String,
        /// The rest of the sentence.
        reason: &'static str,
    },
}

impl Mistake {
    /// Where the fault is.
    pub fn location(&self) -> Location {
        self.location
    }

    /// What the fault is.
    pub fn kind(&self) -> &MistakeKind {
        &self.kind
    }
}
