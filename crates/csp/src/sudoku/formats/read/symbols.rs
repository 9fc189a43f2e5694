//! The characters that write cells, and those that stand between them.

use super::error::{Cause, Fault};
use crate::sudoku::model::cell::Digit;
use crate::sudoku::model::sets::Digits;
use itertools::Itertools;
use std::ops::RangeInclusive;

/// What spreadsheets put between fields. Two in a row enclose an empty field.
pub(super) const DELIMITERS: [char; 3] = [',', ';', '\t'];

/// The value of a cell's character, 0 for a blank; 255 for any other. It has no branch, so a whole line vectorises.
pub(super) fn value(byte: u8) -> u8 {
    let is_blank = (byte == b'.') | (byte == b'_') | (byte == b'*') | (byte | 0x20 == b'x');
    let digit = byte.wrapping_sub(b'0');
    if digit < 10 { digit } else { u8::from(is_blank).wrapping_sub(1) }
}

/// Whether it is one of 1 to 9. A 0 is a blank.
pub(super) fn is_digit(byte: u8) -> bool {
    (b'1'..=b'9').contains(&byte)
}

pub(super) fn is_cell(c: char) -> bool {
    u8::try_from(c).is_ok_and(|byte| value(byte) < 10)
}

pub(super) fn is_separator(c: char) -> bool {
    let is_box_drawing = ('\u{2500}'..='\u{257f}').contains(&c);
    c.is_whitespace() || "|!,;:+=\"'[]{}()".contains(c) || is_box_drawing
}

/// The pieces of `line` between separators.
pub(super) fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|word| !word.is_empty())
}

/// The digits that are written in `text`.
pub(super) fn listed_digits(text: &[u8]) -> Digits {
    text.iter().filter_map(|&byte| Digit::new(value(byte))).collect()
}

/// What a cell's text allows: the digits that it lists, or all nine if it is a blank.
pub(super) fn allowed_digits(text: &[u8]) -> Digits {
    let listed = listed_digits(text);
    if listed.is_empty() && text.len() < 2 { Digits::ALL } else { listed }
}

/// The column at which `part`, a slice of `line`, starts.
pub(super) fn column_of(part: &str, line: &str) -> usize {
    line[..part.as_ptr().addr() - line.as_ptr().addr()].chars().count() + 1
}

/// The first character of `part`, a slice of `line`, that is neither a cell nor a separator.
pub(super) fn first_stray(part: &str, line: &str) -> Option<Fault> {
    let (at, stray) = part.char_indices().find(|&(_, c)| !is_cell(c) && !is_separator(c))?;
    Some(Cause::Character(stray).at_column(column_of(&part[at..], line)))
}

/// Whether `text` is digits and one other character, such as `o` or `#`, that is no blank of ours. Its length, without
/// separators, must be among `lengths`.
pub(super) fn has_foreign_blanks(text: &str, lengths: RangeInclusive<usize>) -> bool {
    let cells = text.chars().filter(|&c| !is_separator(c));
    let mut others = cells.clone().filter(|c| !c.is_ascii_digit());
    let is_repeated = others.clone().count() > 1 && others.all_equal_value().is_ok_and(|c| !is_cell(c));
    is_repeated && lengths.contains(&cells.count()) && text.bytes().any(is_digit)
}
