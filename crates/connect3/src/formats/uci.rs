//! Rows of the Connect-4 data set of the UCI Machine Learning Repository, which is John Tromp's.
//!
//! A row has 42 fields, column by column from a1 at the bottom left: `x` for the first player, `o` for the second and
//! `b` for a blank. Its class, which is the result for the first player, may follow.

use crate::formats::move_line::is_score;
use crate::formats::position_error::ParsePositionError;
use crate::model::board::{Board, Colour};
use crate::model::rules::Rules;
use itertools::Itertools;

const RULES: Rules = Rules::CONNECT_FOUR;

fn fields(line: &str) -> impl Iterator<Item = String> {
    let is_separator = |character: char| character.is_whitespace() || ",;'\"".contains(character);
    line.split(is_separator).filter(|field| !field.is_empty()).map(str::to_ascii_lowercase)
}

/// Whether a line names the fields, from `a1` to `g6`.
pub(crate) fn is_uci_header(line: &str) -> bool {
    let names = ('a'..='g').cartesian_product(1..=6).map(|(column, row)| format!("{column}{row}"));
    fields(line).take(RULES.area() as usize).eq(names)
}

/// The board of a line that is meant as a UCI row; `None` for any other line.
pub(crate) fn parse_uci_row(line: &str) -> Option<Result<Board, ParsePositionError>> {
    let mut fields = fields(line).peekable();
    let cells = fields.peeking_take_while(|field| matches!(field.as_str(), "x" | "o" | "b")).collect_vec();
    if cells.len() != RULES.area() as usize {
        // No other notation has `b` together with `x` or `o`.
        let is_meant = cells.iter().any(|field| field == "b") && cells.iter().any(|field| field != "b");
        return is_meant.then_some(Err(ParsePositionError::UciLength(cells.len())));
    }
    let is_result = |field: &str| matches!(field, "win" | "loss" | "draw") || is_score(field);
    if let Some(stray) = fields.find(|field| !is_result(field)) {
        return Some(Err(ParsePositionError::UciClass(stray.chars().take(20).collect())));
    }
    let mut board = Board::new(RULES);
    for (cell, field) in RULES.columns().flat_map(|column| RULES.cells_of(column)).zip(&cells) {
        match field.as_str() {
            "x" => board.toggle(cell, Colour::White),
            "o" => board.toggle(cell, Colour::Black),
            _ => {}
        }
    }
    Some(Ok(board))
}
