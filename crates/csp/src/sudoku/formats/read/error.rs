//! Why a puzzle could not be read.

use crate::sudoku::model::grid::Clash;
use search_support::Location;
use search_support::text::TextError;
use std::io;

/// A fault in a puzzle's text, or a failure of its source.
///
/// It prints as the place and the cause, ready to show to whoever wrote the file. A [`Reader`](crate::sudoku::Reader)
/// goes on with the next puzzle after any error but an [`io_error`](Self::io_error).
///
/// ```
/// use csp::sudoku::Grid;
///
/// let error = format!("{:.<81}", "5.5").parse::<Grid>().unwrap_err();
/// assert_eq!(error.to_string(), "line 1, column 1: r1c1 and r1c3 both hold 5");
/// assert_eq!(error.clash().map(|clash| clash.digit.get()), Some(5));
/// ```
#[derive(Debug, thiserror::Error)]
#[error("{location}: {cause}")]
pub struct ParseError {
    location: Location,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("a puzzle has 81 cells, but this has {0}")]
    PuzzleLength(usize),
    #[error("a row has 9 cells, but this has {0}")]
    RowLength(usize),
    #[error("a grid has 9 rows, but the one that starts here has {0}")]
    Rows(usize),
    #[error("a grid has 9 rows, but the labels that run in order up to this row number {0}")]
    Labels(usize),
    #[error("this line could be a rule or a row of the grid; write the grid's blanks as dots")]
    RuleOrRow,
    #[error("{0:?} is not a cell; write 1 to 9, or one of . 0 _ * x - for a blank")]
    Character(char),
    #[error("this row has several digits in a cell, as pencil marks do, but the grid also has blanks")]
    Mixed,
    #[error("this is a finished grid, and no puzzle stands beside it")]
    OnlySolution,
    #[error("this is a second puzzle on the line; give each a line of its own")]
    SecondPuzzle,
    #[error("this looks like a puzzle, but other text runs into it; set it off with spaces")]
    RunsIntoText,
    #[error("a spreadsheet has rounded this puzzle to a number; store the column as text")]
    Rounded,
    #[error("this saved game of OpenSudoku is damaged: it does not list 81 cells")]
    DamagedGame,
    #[error("this saved game of OpenSudoku has a player's entries, but no givens")]
    NoGivens,
    #[error("{0}")]
    Clash(Clash),
    #[error("there is no puzzle: expected a line of 81 cells, or nine rows of nine")]
    NoPuzzle,
    #[error("expected one puzzle, but there are more")]
    Several,
    #[error("expected clues, but these are pencil marks")]
    PencilMarks,
    #[error("not valid text; save the file as UTF-8")]
    Encoding,
    #[error("the line is longer than {0} bytes")]
    LineTooLong(usize),
    #[error("reading failed: {0}")]
    Io(io::Error),
}

/// A cause and its column, before the line is known.
#[derive(Debug)]
pub(super) struct Fault {
    pub column: usize,
    pub cause: Cause,
}

impl Cause {
    pub fn at_column(self, column: usize) -> Fault {
        Fault { column, cause: self }
    }

    /// A fault of a line as a whole.
    pub fn at_start(self) -> Fault {
        self.at_column(1)
    }
}

impl Fault {
    pub fn on_line(self, line: usize) -> ParseError {
        ParseError { location: Location { line, column: self.column }, cause: self.cause }
    }
}

impl From<TextError> for Fault {
    fn from(error: TextError) -> Self {
        match error {
            TextError::Encoding(place) => Cause::Encoding.at_column(place.column),
            TextError::LineTooLong { limit, .. } => Cause::LineTooLong(limit).at_start(),
            TextError::Io(error) => Cause::Io(error).at_start(),
            other => Cause::Io(io::Error::other(other)).at_start(),
        }
    }
}

impl ParseError {
    /// Where the fault is.
    pub fn location(&self) -> Location {
        self.location
    }

    /// The two cells, if the fault is that clues clash.
    pub fn clash(&self) -> Option<Clash> {
        if let Cause::Clash(clash) = self.cause { Some(clash) } else { None }
    }

    /// The source's error, if it was the source that failed. Nothing more is read after that.
    pub fn io_error(&self) -> Option<&io::Error> {
        if let Cause::Io(error) = &self.cause { Some(error) } else { None }
    }
}
