//! The track file: rows of squares from the top, lines `exit X,Y,EDGE`, and comments from `#`.
//!
//! A line `version 1` is optional, and is written only in a file with exits.

use crate::tiles::formats::values::{ParseEndError, ParseTileError};
use crate::tiles::model::grid::{Cell, End, Size, SizeError};
use crate::tiles::model::track::{OffBorder, Square, Track};
use search_support::{Location, text};
use std::fmt;
use std::str::FromStr;

/// Why and where a text is not a track file.
///
/// Parsing a [`Track`] stops at the first fault. The [guide](crate::tiles::guide::files) describes the format.
///
/// ```
/// use trackgen::tiles::{Track, TrackFault};
///
/// let error = "blank blank \n blank".parse::<Track>().unwrap_err();
/// assert_eq!(error.location().line, 2);
/// assert_eq!(error.fault(), &TrackFault::Ragged { expected: 2, found: 1 });
/// ```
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
        let mut reader = Reader { text, size: None, squares: Vec::new(), exits: Vec::new() };
        text.lines().try_for_each(|line| reader.read_line(line))?;
        reader.finish()
    }
}

/// What has been read of a file.
struct Reader<'a> {
    text: &'a str,
    /// The size of the rows so far.
    size: Option<Size>,
    squares: Vec<Square>,
    /// Each with its line. They can be checked only when the size is known.
    exits: Vec<(&'a str, End)>,
}

impl<'a> Reader<'a> {
    fn read_line(&mut self, line: &'a str) -> Result<(), ParseTrackError> {
        let uncommented = line.split_once('#').map_or(line, |(before, _)| before);
        let line = uncommented.trim_start().trim_end_matches(is_separator);
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        if keyword.eq_ignore_ascii_case("version") {
            if rest.trim() != "1" {
                return Err(self.error(line, TrackFault::Version));
            }
        } else if keyword.eq_ignore_ascii_case("exit") {
            let end = rest.parse::<End>().map_err(|fault| self.error(line, fault))?;
            self.exits.push((line, end));
        } else if !line.is_empty() {
            self.read_row(line)?;
        }
        Ok(())
    }

    fn read_row(&mut self, row: &str) -> Result<(), ParseTrackError> {
        if let Some(separator) = separator_after_gap(row) {
            return Err(self.error(separator, TrackFault::Separator));
        }
        let above = self.size;
        let height = above.map_or(1, |size| size.height() + 1);
        let mut found = 0;
        for word in row.split(is_separator).filter(|word| !word.is_empty()) {
            found += 1;
            // Checked at each square, so that a row that is too long is refused before it is stored.
            self.size = Some(Size::new(found, height).map_err(|fault| self.error(word, fault))?);
            let square = word.parse::<Square>().map_err(|fault| self.error(word, fault))?;
            self.squares.push(square);
        }
        match above.map(Size::width) {
            Some(expected) if expected != found => Err(self.error(row, TrackFault::Ragged { expected, found })),
            _ => Ok(()),
        }
    }

    fn finish(&self) -> Result<Track, ParseTrackError> {
        let size = self.size.ok_or_else(|| self.error(self.text, SizeError::Empty))?;
        let mut track = Track::new(size, self.squares.iter().copied());
        for &(line, end) in &self.exits {
            track.add_exit(end).map_err(|fault| self.error(line, fault))?;
        }
        Ok(track)
    }

    /// An error at the start of `part`, which is a slice of the text.
    fn error(&self, part: &str, fault: impl Into<TrackFault>) -> ParseTrackError {
        let offset = part.as_ptr().addr() - self.text.as_ptr().addr();
        ParseTrackError { location: Location::of_offset(self.text, offset), fault: fault.into() }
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
