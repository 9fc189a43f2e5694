//! A whole puzzle as one field of a line, perhaps beside a name, a solution or a rating.

use super::error::{Cause, Fault};
use super::symbols::{self, DELIMITERS, column_of, first_stray, has_foreign_blanks, is_cell, is_digit, words};
use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::sets::Digits;

/// The digits that each of the 81 cells allows, or why they could not be read.
pub(super) type WholePuzzle = Result<Box<[Digits; 81]>, Fault>;

/// Text with this many cells is meant for a puzzle, and not for a row.
pub(super) const HALF_A_PUZZLE: usize = 40;

/// No puzzle with one solution has fewer clues.
const FEWEST_CLUES: usize = 17;

/// The usual line, which starts with 81 cells that neither clash nor fill the grid. Large sets are all such lines, so
/// this is the reader's fast path.
pub(super) fn usual_puzzle(line: &str) -> Option<Grid> {
    let (cells, rest) = line.as_bytes().split_first_chunk::<81>()?;
    let values = cells.map(symbols::value);
    let (least, most) = values.iter().fold((u8::MAX, 0), |(least, most), &value| (value.min(least), value.max(most)));
    let has_blanks_and_clues = least == 0 && (1..=9).contains(&most);
    let is_whole_field = matches!(rest.first(), None | Some(b',' | b' ' | b'\t'));
    // What follows may be a solution, but a second puzzle takes a closer look.
    let is_solution =
        |field: &[u8]| field.len() < 80 + HALF_A_PUZZLE && field.iter().take(81).all(|&byte| is_digit(byte));
    if has_blanks_and_clues && is_whole_field && (rest.len() < HALF_A_PUZZLE || is_solution(&rest[1..])) {
        Grid::from_values(values).ok()
    } else {
        None
    }
}

/// The puzzle among the fields of `line`, if any field is meant for one.
pub(super) fn puzzle_among_fields(line: &str) -> Option<WholePuzzle> {
    let grids = words(line).filter(|field| is_meant_for_grid(field));
    let first = grids.clone().next()?;
    let mut unfinished = grids.filter(|field| !field.bytes().all(is_digit));
    let opens_line = line.trim_start_matches([' ', '"']).starts_with(first);
    Some(match (unfinished.next(), unfinished.next()) {
        (Some(_), Some(second)) => Err(Cause::SecondPuzzle.at_column(column_of(second, line))),
        (Some(puzzle), None) => read_field(puzzle, line),
        // A finished grid that follows other text is the solution of a puzzle that was not recognised.
        (None, _) if opens_line => read_field(first, line),
        (None, _) => Err(Cause::OnlySolution.at_column(column_of(first, line))),
    })
}

/// Whether the field is long and mostly cells. A hexadecimal hash is long too, but has too many letters.
fn is_meant_for_grid(field: &str) -> bool {
    let cells = field.chars().filter(|&c| is_cell(c) || c == '-' || c == '?').count();
    let is_mostly_cells = cells >= HALF_A_PUZZLE && cells * 5 >= field.chars().count() * 4;
    let has_number = field.bytes().any(|byte| byte.is_ascii_digit());
    let is_empty_grid = field.len() == 81 && field.bytes().all(|byte| byte == b'.');
    is_empty_grid || (has_number && is_mostly_cells) || has_foreign_blanks(field, 60..=100)
}

/// A field of 81 cells, or of 729 pencil marks: nine places for each cell.
pub(super) fn read_field(field: &str, line: &str) -> WholePuzzle {
    if let Some(fault) = first_stray(field, line) {
        return Err(fault);
    }
    let cells: Vec<Digits> = match field.len() {
        729 => field.as_bytes().chunks(9).map(symbols::listed_digits).collect(),
        _ => field.as_bytes().chunks(1).map(symbols::allowed_digits).collect(),
    };
    cells.try_into().map_err(|cells: Vec<_>| Cause::PuzzleLength(cells.len()).at_column(column_of(field, line)))
}

/// A puzzle written with zeros that a spreadsheet took for a number, and saved as `4.3E+78`.
pub(super) fn rounded_puzzle(line: &str) -> Option<Fault> {
    let is_huge = |field: &&str| field.parse().is_ok_and(|number: f64| number.is_finite() && number > 1e40);
    let number = line.split(|c| DELIMITERS.contains(&c) || c == '"').find(is_huge)?;
    Some(Cause::Rounded.at_column(column_of(number, line)))
}

/// A field that is too short for a puzzle, but is nothing else.
pub(super) fn truncated_puzzle(line: &str) -> Option<Fault> {
    let is_truncated = |field: &&str| {
        let has_run_of_blanks = field.contains("..") || (field.len() > 12 && field.contains("00"));
        // Dots at either end alone are an ellipsis.
        let has_inner_blank = field.trim_matches('.').contains(['.', '0']);
        has_run_of_blanks && has_inner_blank && field.chars().all(is_cell)
    };
    let field = words(line).find(is_truncated)?;
    Some(Cause::PuzzleLength(field.len()).at_column(column_of(field, line)))
}

/// A puzzle in a line that would pass for a title: one that is spaced out with a blank that we do not know, or one that
/// other text runs into.
pub(super) fn disguised_puzzle(line: &str) -> Option<Fault> {
    let has_clues = |text: &str| text.bytes().filter(|&byte| is_digit(byte)).count() >= FEWEST_CLUES;
    if has_foreign_blanks(line, 60..=100) && has_clues(line) {
        return first_stray(line, line);
    }
    let cells = line.split(|c| !is_cell(c)).find(|run| run.len() >= 81 && has_clues(run))?;
    Some(Cause::RunsIntoText.at_column(column_of(cells, line)))
}
