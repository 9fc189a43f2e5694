//! Track files: rows from the top, squares separated by white space, commas or semicolons, and comments from `#`.
//!
//! Lines `exit X,Y,EDGE` declare exits. A line `version 1` is optional, and is written only in a file with exits.

use crate::tiles::{Cell, End, OffBorder, ParseEndError, ParseTileError, Size, SizeError, Square, Track};
use search_support::{Location, text};
use std::fmt;
use std::str::FromStr;

/// Why and where a text is not a track file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{location}: {fault}")]
pub struct ParseTrackError {
    location: Location,
    fault: TrackFault,
}

impl ParseTrackError {
    /// Where the fault is.
    pub fn location(&self) -> Location {
        self.location
    }

    /// What is wrong there.
    pub fn fault(&self) -> &TrackFault {
        &self.fault
    }
}

/// What can be wrong in a track file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum TrackFault {
    /// A word is not a square.
    #[error(transparent)]
    Tile(#[from] ParseTileError),
    /// There are no squares, or too many.
    #[error(transparent)]
    Size(#[from] SizeError),
    /// An exit is not written as one.
    #[error(transparent)]
    Exit(#[from] ParseEndError),
    /// An exit is not on the border.
    #[error(transparent)]
    OffBorder(#[from] OffBorder),
    /// The file is of a version that this release does not know.
    #[error("only version 1 of the track file can be read")]
    Version,
    /// A comma or a semicolon has no square before it. The gap could mean a blank or an unknown square.
    #[error("a square is missing before this separator; write blank or unknown")]
    Separator,
    /// The rows differ in length.
    #[error("this row has width {found}, but the first has width {expected}")]
    Ragged {
        /// The squares in the first row.
        expected: u32,
        /// The squares in this row.
        found: u32,
    },
}

impl FromStr for Square {
    type Err = ParseTileError;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        let name = word.strip_suffix(":0").unwrap_or(word);
        if name.eq_ignore_ascii_case("barrier") {
            Ok(Self::Barrier)
        } else if name.eq_ignore_ascii_case("unknown") {
            Ok(Self::Unknown)
        } else {
            word.parse().map(Self::Tile)
        }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tile(tile) => tile.fmt(f),
            Self::Barrier => f.pad("barrier"),
            Self::Unknown => f.pad("unknown"),
        }
    }
}

/// The separators that spreadsheets and lists use, beside white space.
const PUNCTUATION: [char; 2] = [',', ';'];

fn is_separator(character: char) -> bool {
    character.is_whitespace() || PUNCTUATION.contains(&character)
}

/// The first comma or semicolon that ends an empty field.
fn separator_after_gap(row: &str) -> Option<&str> {
    row.split_inclusive(PUNCTUATION).map(str::trim_start).find(|field| field.starts_with(PUNCTUATION))
}

impl FromStr for Track {
    type Err = ParseTrackError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = &*text::normalise(text);
        let error = |at: &str, fault: TrackFault| {
            let location = Location::of_offset(text, at.as_ptr().addr() - text.as_ptr().addr());
            ParseTrackError { location, fault }
        };
        let rows = text.lines().map(|line| line.split_once('#').map_or(line, |(row, _)| row));
        let rows = rows.map(|row| row.trim_start().trim_end_matches(is_separator));
        let (mut squares, mut size) = (Vec::<Square>::new(), None::<Size>);
        let mut exits = Vec::new();
        for row in rows.filter(|row| !row.is_empty()) {
            let (keyword, rest) = row.split_once(char::is_whitespace).unwrap_or((row, ""));
            if keyword.eq_ignore_ascii_case("version") {
                if rest.trim() != "1" {
                    return Err(error(row, TrackFault::Version));
                }
                continue;
            }
            if keyword.eq_ignore_ascii_case("exit") {
                exits.push((row, rest.parse::<End>().map_err(|fault| error(row, fault.into()))?));
                continue;
            }
            if let Some(separator) = separator_after_gap(row) {
                return Err(error(separator, TrackFault::Separator));
            }
            let height = size.map_or(1, |size| size.height() + 1);
            let expected = size.map(Size::width);
            let mut found = 0;
            for word in row.split(is_separator).filter(|word| !word.is_empty()) {
                found += 1;
                size = Some(Size::new(found, height).map_err(|fault| error(word, fault.into()))?);
                squares.push(word.parse().map_err(|fault| error(word, TrackFault::Tile(fault)))?);
            }
            if let Some(expected) = expected.filter(|&expected| expected != found) {
                return Err(error(row, TrackFault::Ragged { expected, found }));
            }
        }
        let mut track = Self::new(size.ok_or_else(|| error(text, SizeError::Empty.into()))?, squares);
        for (row, end) in exits {
            track.add_exit(end).map_err(|fault| error(row, fault.into()))?;
        }
        Ok(track)
    }
}

impl fmt::Display for Track {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.exits().len() > 0 {
            writeln!(f, "version 1")?;
        }
        self.exits().try_for_each(|end| writeln!(f, "exit {end}"))?;
        self.size().cells().try_for_each(|cell @ Cell { x, .. }| match self.get(cell) {
            square if x == self.size().width() => writeln!(f, "{square}"),
            square => write!(f, "{square:12}"),
        })
    }
}
