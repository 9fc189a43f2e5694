//! Boards as letters, square by square, and as pictures.

use crate::model::board::{Board, Colour};
use crate::model::rules::{Rules, RulesError};
use search_support::Location;

/// Why a text is not a board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseBoardError {
    /// A character stands for no cell.
    #[error("{0}: expected W, B, or E or . for an empty cell, but found {1:?}")]
    NotACell(Location, char),
    /// There are too few or too many cells, in the board or in a row of a picture.
    #[error("{location}: expected {expected} cells, but found {found}")]
    #[non_exhaustive]
    Length {
        /// The start of the board or the row.
        location: Location,
        /// The board's area, or the length of the picture's first row.
        expected: usize,
        /// The number that is there.
        found: usize,
    },
    /// A picture is blank.
    #[error("the picture has no cells")]
    Empty,
    /// A picture's size, or the length of a line, is not allowed.
    #[error(transparent)]
    Rules(#[from] RulesError),
}

struct Row {
    start: Location,
    cells: Vec<Option<Colour>>,
}

/// The rows that are not blank. White space, `|` and `,` may stand between cells, and `/` ends a row as a line does.
fn rows(text: &str) -> Result<Vec<Row>, ParseBoardError> {
    let text = search_support::text::normalise(text);
    let (mut rows, mut in_row) = (Vec::<Row>::new(), false);
    for (line, characters) in (1..).zip(text.split_inclusive('\n')) {
        for (column, character) in (1..).zip(characters.chars()) {
            let (location, disc) = (Location { line, column }, Colour::from_letter(character));
            match (character, rows.last_mut()) {
                ('\n' | '/', _) => in_row = false,
                _ if character.is_whitespace() || "|,".contains(character) => {}
                _ if disc.is_none() && !".Ee".contains(character) => {
                    return Err(ParseBoardError::NotACell(location, character));
                }
                (_, Some(row)) if in_row => row.cells.push(disc),
                _ => {
                    rows.push(Row { start: location, cells: vec![disc] });
                    in_row = true;
                }
            }
            // One row more than a board has cells is enough to refuse it.
            if rows.len() > (Rules::MAX_SIDE * Rules::MAX_SIDE) as usize {
                return Ok(rows);
            }
        }
    }
    Ok(rows)
}

impl Board {
    /// Reads a letter for each square from the top left: `W`, `B`, or `E` for empty. Discs may float.
    ///
    /// # Errors
    /// If a character is no cell, or there are not as many as the rules have squares.
    ///
    /// ```
    /// use connect3::{Board, Rules};
    ///
    /// let board = Board::from_letters(Rules::default(), "EEEEE EEEEE WEEEE WEEEB")?;
    /// assert_eq!(Board::from_picture(3, ".....\n.....\nW....\nW...B")?, board);
    /// # Ok::<(), connect3::ParseBoardError>(())
    /// ```
    pub fn from_letters(rules: Rules, text: &str) -> Result<Self, ParseBoardError> {
        let cells: Vec<_> = rows(text)?.into_iter().flat_map(|row| row.cells).collect();
        let (expected, found) = (rules.area() as usize, cells.len());
        if found != expected {
            return Err(ParseBoardError::Length { location: Location { line: 1, column: 1 }, expected, found });
        }
        let mut board = Self::new(rules);
        for (cell, colour) in rules.cells().zip(cells).filter_map(|(cell, disc)| Some((cell, disc?))) {
            board.toggle(cell, colour);
        }
        Ok(board)
    }

    /// Reads a board as it prints, with rows on lines or separated by `/`. The picture gives the width and height,
    /// and `connect` the length of a winning line.
    ///
    /// For boards of X and O, or of digits, use a [`PositionReader`](crate::PositionReader).
    ///
    /// # Errors
    /// If a character is no cell, the rows differ in length, or [`Rules::new`] refuses the size.
    ///
    /// ```
    /// use connect3::{Board, Rules};
    ///
    /// assert_eq!(Board::from_picture(3, "B../W.W")?.rules(), Rules::new(3, 2, 3)?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_picture(connect: u32, text: &str) -> Result<Self, ParseBoardError> {
        let rows = rows(text)?;
        let expected = rows.first().ok_or(ParseBoardError::Empty)?.cells.len();
        if let Some(row) = rows.iter().find(|row| row.cells.len() != expected) {
            return Err(ParseBoardError::Length { location: row.start, expected, found: row.cells.len() });
        }
        Self::from_letters(Rules::new(expected.try_into().unwrap_or(u32::MAX), rows.len() as u32, connect)?, text)
    }

    /// The squares, as [`from_letters`](Self::from_letters) reads them.
    pub fn to_letters(&self) -> String {
        self.rules().cells().map(|cell| self.get(cell).map_or('E', Colour::letter)).collect()
    }
}
