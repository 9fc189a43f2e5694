//! Library files, and the search for a cell in them.

use crate::formats::cells::groups;
use crate::formats::cells::liberty::LibertyFile;
use crate::formats::cells::yosys;
use crate::formats::error::{Failure, ParseError, Parsed, check_limit};
use crate::formats::limits::MAX_FILE_BYTES;
use crate::formats::module::{Instance, Module};
use crate::formats::verilog::source::SourceFile;
use search_support::text;
use std::fmt;
use std::sync::Arc;

/// The text of a Liberty or Verilog file that is known to divide into cells.
#[derive(Clone, PartialEq, Eq)]
pub(crate) struct Library(Arc<str>);

impl Library {
    pub(crate) fn read(bytes: &[u8]) -> Result<Self, ParseError> {
        check_limit(0, bytes.len(), "bytes", MAX_FILE_BYTES).map_err(|failure| failure.locate(b""))?;
        let text = text::decode(bytes).map_err(ParseError::of_text)?;
        Index::of(&text).map_err(|failure| failure.locate(text.as_bytes()))?;
        Ok(Self(Arc::from(&*text)))
    }
}

impl fmt::Debug for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Library({} bytes)", self.0.len())
    }
}

/// Where a library's cells are.
enum Index<'a> {
    Liberty(LibertyFile<'a>),
    Verilog(SourceFile<'a>),
}

impl<'a> Index<'a> {
    fn of(text: &'a str) -> Parsed<Self> {
        if groups::is_liberty(text) {
            LibertyFile::read(text).map(Self::Liberty)
        } else {
            SourceFile::skim(text).map(Self::Verilog)
        }
    }

    fn make(&mut self, instance: &Instance) -> Option<Parsed<Module>> {
        match self {
            Self::Liberty(file) => file.make(&instance.module),
            Self::Verilog(file) => file.make(instance),
        }
    }
}

/// The libraries of one reading, each indexed when it is first searched.
pub(crate) struct Catalogue<'a> {
    libraries: &'a [Library],
    indices: Vec<Index<'a>>,
}

impl<'a> Catalogue<'a> {
    pub(crate) fn new(libraries: &'a [Library]) -> Self {
        Self { libraries, indices: Vec::new() }
    }

    /// The module for an instance, from the first library that has it, or else from Yosys's cells.
    pub(crate) fn make(&mut self, instance: &Instance) -> Parsed<Option<Module>> {
        let libraries = self.libraries;
        for (place, Library(text)) in libraries.iter().enumerate() {
            if place == self.indices.len() {
                self.indices.push(Index::of(text)?);
            }
            if let Some(cell) = self.indices[place].make(instance) {
                return cell.map(Some).map_err(|failure| in_library(failure, place, text));
            }
        }
        yosys::make(instance)
    }
}

fn in_library(failure: Failure, place: usize, text: &str) -> Failure {
    let line = failure.location(text.as_bytes()).line;
    failure.within(0, format_args!("line {line} of library {}", place + 1))
}
