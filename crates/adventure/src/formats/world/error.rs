//! The error of reading a world file.

use crate::model::mistake::{Mistake, MistakeKind};
use itertools::Itertools;
use search_support::Location;
use std::fmt;

/// What is wrong with a world file, a mistake to a line.
///
/// Print it for the author, or go through its [`mistakes`](Self::mistakes) to mark them in an editor.
///
/// ```
/// let source = "format = 1\ntitle = 'T'\nstart = 'hal'\n[rooms.hall]";
/// let error = source.parse::<adventure::World>().unwrap_err();
/// assert_eq!(error.to_string(), "line 3, column 9: there is no room `hal`; did you mean `hall`?");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().join("\n"))]
pub struct LoadError(pub(super) Vec<Mistake>);

impl LoadError {
    pub(super) fn single(location: Location, kind: MistakeKind) -> Self {
        Self(vec![Mistake { location, kind }])
    }

    /// The mistakes in the order of the file: at least one, and at most 200.
    pub fn mistakes(&self) -> &[Mistake] {
        &self.0
    }

    /// Where the first mistake is.
    pub fn location(&self) -> Location {
        self.0[0].location
    }
}

/// As `Display`, so that `unwrap` in an author's test gives a readable list.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
