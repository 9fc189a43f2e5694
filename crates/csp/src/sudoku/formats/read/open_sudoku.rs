//! The files of the app OpenSudoku.
//!
//! They are XML, often on one line, and each `game` has an attribute `data` or `cells_data`. In a collection its value
//! is 81 digits. In a saved game it is `version: N`, a line feed, and a record for each cell of fields that end in `|`:
//! the digit, one to three fields of notes and colours, and 1 if the player may change the cell.

use super::error::Cause;
use super::fields::{self, WholePuzzle};
use super::line;
use super::symbols::allowed_digits;
use crate::sudoku::model::sets::Digits;

/// A line that opens with this many bars is the records of a saved game. Those have 243 or more, and a bordered grid on
/// one line has fewer than 100.
const FEWEST_BARS: usize = 162;

#[derive(Debug, Default)]
pub(super) struct OpenSudoku {
    is_within_document: bool,
}

impl OpenSudoku {
    /// The puzzles on a line, or `None` if the line is not OpenSudoku's.
    pub fn puzzles(&mut self, text: &str) -> Option<Vec<WholePuzzle>> {
        if line::is_comment(text) {
            return None;
        }
        let is_markup = self.is_within_document || text.contains("<opensudoku");
        self.is_within_document = is_markup && !text.contains("</opensudoku");

        let mut puzzles = Vec::new();
        // Where the line feed after the version is not escaped, the records open a line.
        let leading_records = text.trim_start().split(|c| !is_in_record(c)).next().unwrap_or_default();
        if leading_records.matches('|').count() >= FEWEST_BARS {
            puzzles.push(givens(leading_records).map_err(Cause::at_start));
        }
        let mut has_games = false;
        if is_markup || text.contains("<game") {
            for Attribute { value, column } in data_attributes(text) {
                has_games = true;
                puzzles.extend(game(value).map(|game| game.map_err(|cause| cause.at_column(column))));
            }
        }
        // Other markup is skipped here, since a time such as 1700000000000 would pass for a truncated puzzle.
        let is_other_markup = || is_markup && fields::puzzle_among_fields(text).is_none();
        (has_games || !puzzles.is_empty() || is_other_markup()).then_some(puzzles)
    }
}

struct Attribute<'a> {
    /// Up to the closing quote, or else to the end of the line.
    value: &'a str,
    column: usize,
}

/// The attributes on a line whose names end in `data`.
fn data_attributes(text: &str) -> Vec<Attribute<'_>> {
    let mut attributes = Vec::new();
    let (mut rest, mut column) = (text, 1);
    while let Some((before, after)) = rest.split_once('=') {
        let quoted = after.trim_start();
        let Some(quote) = quoted.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
            column += before.chars().count() + 1;
            rest = after;
            continue;
        };
        let (value, beyond) = quoted[1..].split_once(quote).unwrap_or((&quoted[1..], ""));
        if before.trim_end().ends_with("data") {
            let up_to_value = &rest[..rest.len() - quoted.len() + 1];
            attributes.push(Attribute { value, column: column + up_to_value.chars().count() });
        }
        column += rest[..rest.len() - beyond.len()].chars().count();
        rest = beyond;
    }
    attributes
}

/// The puzzle in an attribute's value; `None` if its records are on the next line.
fn game(value: &str) -> Option<Result<Box<[Digits; 81]>, Cause>> {
    let Some(saved) = value.strip_prefix("version:") else {
        let cells = value.trim();
        let puzzle = fields::puzzle_among_fields(cells).unwrap_or_else(|| fields::read_field(cells, cells));
        return Some(puzzle.map_err(|fault| fault.cause));
    };
    let after_version = saved.trim_start().trim_start_matches(|c: char| c.is_ascii_digit());
    // The line feed is escaped as `&#10;` or the like, or an XML tool has made a space of it.
    let records = after_version.rsplit(';').next().unwrap_or_default().trim();
    (!after_version.is_empty()).then(|| givens(records))
}

fn is_in_record(c: char) -> bool {
    c.is_ascii_digit() || matches!(c, '|' | ',' | '-')
}

/// The cells that the player may not change. Entries and notes may be wrong, and are no part of the puzzle.
fn givens(records: &str) -> Result<Box<[Digits; 81]>, Cause> {
    // Version 2 has a second bar after the notes.
    let fields: Vec<&str> = records.split('|').filter(|field| !field.is_empty()).collect();
    let fields_per_cell = fields.len() / 81;
    if fields_per_cell < 3 || !fields.len().is_multiple_of(81) {
        return Err(Cause::DamagedGame);
    }
    let mut domains = Box::new([Digits::ALL; 81]);
    let mut has_entries = false;
    for (domain, record) in domains.iter_mut().zip(fields.chunks(fields_per_cell)) {
        let (digit, is_editable) = (record[0].as_bytes(), record[fields_per_cell - 1]);
        match (digit, is_editable) {
            ([b'0'], "0" | "1") => {}
            ([b'1'..=b'9'], "0") => *domain = allowed_digits(digit),
            ([b'1'..=b'9'], "1") => has_entries = true,
            _ => return Err(Cause::DamagedGame),
        }
    }
    if has_entries && *domains == [Digits::ALL; 81] { Err(Cause::NoGivens) } else { Ok(domains) }
}
