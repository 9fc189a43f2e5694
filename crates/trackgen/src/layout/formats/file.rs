//! What the stored formats share: TOML, a version and a limit on size.

use super::error::ParseError;
use crate::layout::model::piece::Piece;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

/// The versions of the catalogue format, and of the layout format. The second adds buffers and rooms, and gives the
/// system `duplo` its play.
pub(super) const FIRST_FORMAT: u32 = 1;
const LATEST_FORMAT: u32 = 2;
const MAX_BYTES: usize = 1 << 20;

/// A file has the earliest version that can hold it, so that earlier releases read as much as they can.
pub(super) fn format_for<'a>(mut pieces: impl Iterator<Item = &'a Piece>, has_room: bool) -> u32 {
    if has_room || pieces.any(Piece::is_buffer) { LATEST_FORMAT } else { FIRST_FORMAT }
}

pub(super) fn check_size(text: &str) -> Result<(), ParseError> {
    if text.len() > MAX_BYTES { Err(ParseError::at(text, 0, "the text is larger than 1 MiB")) } else { Ok(()) }
}

/// A file that states no version has the first.
pub(super) fn check_format(text: &str, format: Option<&Spanned<u32>>) -> Result<(), ParseError> {
    match format {
        Some(format) if !(FIRST_FORMAT..=LATEST_FORMAT).contains(format.get_ref()) => {
            let message =
                format!("this release reads formats {FIRST_FORMAT} and {LATEST_FORMAT}, not {}", format.get_ref());
            Err(ParseError::at(text, format.span().start, message))
        }
        _ => Ok(()),
    }
}

/// Looks at the version first, since a later format may differ in anything else.
pub(super) fn read_toml<T: DeserializeOwned>(text: &str) -> Result<T, ParseError> {
    #[derive(Deserialize)]
    struct Version {
        format: Option<Spanned<u32>>,
    }
    let located =
        |error: toml::de::Error| ParseError::at(text, error.span().map_or(0, |span| span.start), error.message());
    check_size(text)?;
    let version: Version = toml::from_str(text).map_err(located)?;
    check_format(text, version.format.as_ref())?;
    toml::from_str(text).map_err(located)
}
