//! The reader, and `parse` for the types that it reads.

use super::error::{Cause, Fault, ParseError};
use super::fields;
use super::grids::Grids;
use super::labels::LabelledRows;
use super::line::Line;
use super::open_sudoku::OpenSudoku;
use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::puzzle::Puzzle;
use search_support::text::LineReader;
use std::io::BufRead;
use std::str::FromStr;

const MAX_LINE_BYTES: usize = 1 << 16;

/// OpenSudoku exports all its games on one line.
const MAX_XML_LINE_BYTES: usize = 1 << 24;

/// Reads puzzles one by one, in bounded memory.
///
/// Use it for a file or a stream of any length; for one puzzle in a string, `parse` on [`Grid`], [`Candidates`] or
/// [`Puzzle`] takes the same forms. It knows lines of 81 cells, alone, among other fields or in a link; grids of nine
/// rows, with or without borders and labels; pencil marks; and OpenSudoku's files. Titles and comments are skipped.
/// The [guide](crate::sudoku::guide::formats) has the details.
///
/// A faulty puzzle is an error, after which reading goes on, and so is a source with no puzzle at all.
///
/// ```
/// use csp::sudoku::Reader;
///
/// let text = format!("Puzzles of 2024\n{:.<81}\n{:.<80}\n", 123, 456);
/// let mut reader = Reader::new(text.as_bytes());
/// assert_eq!(reader.next().ok_or("no puzzle")??.grid().iter().count(), 3);
///
/// let faults: Vec<String> = reader.filter_map(Result::err).map(|error| error.to_string()).collect();
/// assert_eq!(faults, ["line 3, column 1: a puzzle has 81 cells, but this has 80"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Reader<R> {
    /// `None` once the source has ended or failed.
    lines: Option<LineReader<R>>,
    line_number: usize,
    parser: Parser,
    has_yielded: bool,
}

/// The stages that a line goes through.
#[derive(Debug, Default)]
struct Parser {
    open_sudoku: OpenSudoku,
    labelled_rows: LabelledRows,
    grids: Grids,
}

impl<R: BufRead> Reader<R> {
    /// A reader of UTF-8, or of UTF-16 with a byte order mark.
    pub fn new(source: R) -> Self {
        let lines = Some(LineReader::new(source, MAX_XML_LINE_BYTES));
        Self { lines, line_number: 0, parser: Parser::default(), has_yielded: false }
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Puzzle, ParseError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.parser.grids.ready.is_empty() {
            self.line_number += 1;
            match self.lines.as_mut()?.next_line() {
                Ok(Some((_, text))) => self.parser.accept(self.line_number, text),
                Ok(None) => {
                    self.lines = None;
                    self.parser.end_grid();
                    if !self.has_yielded && self.parser.grids.ready.is_empty() {
                        return Some(Err(no_puzzle()));
                    }
                }
                Err(error) => {
                    let error = Fault::from(error).on_line(self.line_number);
                    if error.io_error().is_some() {
                        self.lines = None;
                    }
                    self.parser.reject_line(error);
                }
            }
        }
        self.has_yielded = true;
        self.parser.grids.ready.pop_front()
    }
}

impl Parser {
    fn accept(&mut self, number: usize, text: &str) {
        if let Some(grid) = fields::usual_puzzle(text) {
            self.end_grid();
            self.grids.deliver(Ok(grid.into()));
        } else if let Some(puzzles) = self.open_sudoku.puzzles(text) {
            self.end_grid();
            puzzles.into_iter().for_each(|puzzle| self.grids.accept(number, Line::Whole(puzzle)));
        } else if text.len() > MAX_LINE_BYTES {
            self.reject_line(Cause::LineTooLong(MAX_LINE_BYTES).at_start().on_line(number));
        } else {
            self.labelled_rows.accept(number, text, &mut self.grids);
        }
    }

    fn reject_line(&mut self, error: ParseError) {
        self.end_grid();
        self.grids.ready.push_back(Err(error));
    }

    fn end_grid(&mut self) {
        self.labelled_rows.release(&mut self.grids);
        self.grids.end_grid();
    }
}

fn no_puzzle() -> ParseError {
    Cause::NoPuzzle.at_start().on_line(1)
}

/// Reads text that holds exactly one puzzle.
impl FromStr for Puzzle {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut reader = Reader::new(text.as_bytes());
        let first = reader.next().ok_or_else(no_puzzle)??;
        match reader.next().transpose()? {
            Some(_) => Err(Cause::Several.at_start().on_line(reader.line_number)),
            None => Ok(first),
        }
    }
}

/// Reads text that holds exactly one puzzle, which is not pencil marks.
impl FromStr for Grid {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        match text.parse()? {
            Puzzle::Clues(grid) => Ok(grid),
            Puzzle::PencilMarks(_) => Err(Cause::PencilMarks.at_start().on_line(1)),
        }
    }
}

/// Reads text that holds exactly one puzzle. Clues alone give the candidates that they leave.
impl FromStr for Candidates {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        text.parse().map(|puzzle: Puzzle| puzzle.candidates())
    }
}
