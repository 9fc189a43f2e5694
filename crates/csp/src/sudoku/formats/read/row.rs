//! One row of a grid, and nine of them as a puzzle.

use super::error::{Cause, Fault, ParseError};
use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::cell::Cell;
use crate::sudoku::model::grid::{Clash, Grid};
use crate::sudoku::model::puzzle::Puzzle;
use crate::sudoku::model::sets::{Cells, Digits};

#[derive(Debug)]
pub(super) struct Row {
    /// A blank has all nine digits.
    pub cells: [Digits; 9],
    /// The column at which each cell is written.
    pub columns: [usize; 9],
    /// Which cells are pencil marks, and so are open even if they have one digit.
    pub marked: [bool; 9],
    pub has_blanks: bool,
    /// The dash or raised dot that it has for a blank.
    pub dash: Option<char>,
    /// Whether it could as well be a banner, a date or the numbers of the columns.
    pub is_doubtful: bool,
}

/// A line that takes the place of a row, whether or not it could be read.
#[derive(Debug)]
pub(super) struct RowLine {
    pub number: usize,
    pub row: Result<Row, Fault>,
}

impl RowLine {
    pub fn is_doubtful(&self) -> bool {
        self.row.as_ref().is_ok_and(|row| row.is_doubtful)
    }
}

/// The puzzle that `lines` spell, or their first fault. There is at least one line.
pub(super) fn puzzle_of_rows(lines: Vec<RowLine>) -> Result<Puzzle, ParseError> {
    let numbers: Vec<usize> = lines.iter().map(|line| line.number).collect();
    let rows = lines.into_iter().map(|RowLine { number, row }| row.map_err(|fault| fault.on_line(number)));
    let rows: Vec<Row> = rows.collect::<Result<_, _>>()?;
    if rows.len() != 9 {
        return Err(Cause::Rows(rows.len()).at_start().on_line(numbers[0]));
    }
    let marked: Cells = Cell::all().filter(|cell| rows[cell.index() / 9].marked[cell.index() % 9]).collect();
    if let Some(cell) = marked.first()
        && rows.iter().any(|row| row.has_blanks)
    {
        return Err(Cause::Mixed.at_start().on_line(numbers[cell.index() / 9]));
    }
    let domains = std::array::from_fn(|at| rows[at / 9].cells[at % 9]);
    puzzle_of_cells(&domains, marked).map_err(|clash| {
        let later = clash.cells[1].index();
        Cause::Clash(clash).at_column(rows[later / 9].columns[later % 9]).on_line(numbers[later / 9])
    })
}

/// The `marked` cells are written as pencil marks.
pub(super) fn puzzle_of_cells(domains: &[Digits; 81], marked: Cells) -> Result<Puzzle, Clash> {
    if marked.is_empty() {
        Grid::new(domains.map(Digits::sole)).map(Puzzle::from)
    } else {
        Candidates::from_domains(domains, marked).map(Puzzle::from)
    }
}
