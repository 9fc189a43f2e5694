//! Catalogues and layouts as text, and layouts as pictures.

mod catalogue;
mod catalogue_writer;
mod json;
mod saved;
mod steps;
mod svg;

pub use svg::sheet_svg;

use search_support::Location;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

/// The version of the catalogue format, and of the layout format.
const FORMAT: u32 = 1;
const MAX_BYTES: usize = 1 << 20;

/// Why a text is not a catalogue or a layout.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {message}")]
pub struct ParseError {
    location: Location,
    message: String,
}

impl ParseError {
    fn at(text: &str, offset: usize, message: impl Into<String>) -> Self {
        Self { location: Location::of_offset(text, offset), message: message.into() }
    }

    /// Where the fault is.
    pub fn location(&self) -> Location {
        self.location
    }

    /// What it is.
    pub fn message(&self) -> &str {
        &self.message
    }
}

fn check_size(text: &str) -> Result<(), ParseError> {
    if text.len() > MAX_BYTES { Err(ParseError::at(text, 0, "the text is larger than 1 MiB")) } else { Ok(()) }
}

/// Looks at the version first, since a later format may differ in anything else.
fn read_toml<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<Spanned<u32>>,
    }
    check_size(text)?;
    let located =
        |error: toml::de::Error| ParseError::at(text, error.span().map_or(0, |span| span.start), error.message());
    check_format(text, toml::from_str::<Version>(text).map_err(located)?.format.as_ref())?;
    toml::from_str(text).map_err(located)
}

fn check_format(text: &str, format: Option<&Spanned<u32>>) -> Result<(), ParseError> {
    match format {
        Some(format) if *format.get_ref() != FORMAT => {
            Err(ParseError::at(text, format.span().start, format!("this release reads format {FORMAT}, not {format}")))
        }
        _ => Ok(()),
    }
}
