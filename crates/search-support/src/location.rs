//! Places in a text.

use std::fmt;

/// A place in a text, as an editor shows it. Readers' errors carry one.
///
/// ```
/// # use search_support::Location;
/// assert_eq!(Location::of_offset("one\ntwo", 5).to_string(), "line 2, column 2");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Location {
    /// The line, counted from 1.
    pub line: usize,
    /// The character within the line, counted from 1.
    pub column: usize,
}

impl Location {
    /// The place of the byte at `offset`; an offset past the end gives the end.
    pub fn of_offset(text: &str, offset: usize) -> Self {
        let mut place = Self { line: 1, column: 1 };
        for (at, c) in text.char_indices().take_while(|&(at, c)| at + c.len_utf8() <= offset) {
            match c {
                '\u{feff}' if at == 0 => {}
                '\r' if text[at + 1..].starts_with('\n') => {}
                '\n' | '\r' => place = Self { line: place.line + 1, column: 1 },
                _ => place.column += 1,
            }
        }
        place
    }
}

impl fmt::Display for Location {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}
