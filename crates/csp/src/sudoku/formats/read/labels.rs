//! Labels beside the rows of a grid, such as `1` to `9`, `A` to `I` or `r1` to `r9`.
//!
//! A numbered row looks like a row with a cell too many. So lines that could be labelled are held while their labels
//! run in order, and lose the labels only if they make more sense without. Otherwise they pass on as they are written.

use super::error::{Cause, Fault};
use super::grids::Grids;
use super::line::Line;
use super::row::Row;
use super::spelling;
use super::symbols::{DELIMITERS, column_of, is_separator, words};
use itertools::Itertools;

/// The most lines that a labelled grid can span, with its rules and blank lines.
const MAX_HELD: usize = 64;

#[derive(Debug, Default)]
pub(super) struct LabelledRows {
    /// The rows whose labels run in order so far, and the rules and blank lines among them.
    held: Vec<HeldLine>,
}

#[derive(Debug)]
struct HeldLine {
    number: usize,
    as_written: Line,
    /// One for each side on which the labels run in order up to this row; none for a rule or a blank line.
    readings: Vec<Reading>,
}

/// A line read as a label and a row.
#[derive(Debug)]
struct Reading {
    side: Side,
    label: Label,
    row: Result<Row, Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Side {
    Left,
    Both,
    Right,
}

/// A digit, or a capital letter from A to J.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Label(u8);

impl LabelledRows {
    /// Passes a line on to `grids`, now or once it is known what it is.
    pub fn accept(&mut self, number: usize, text: &str, grids: &mut Grids) {
        let mut as_written = spelling::interpret(text);
        if matches!(as_written, Line::Row(Err(_))) && is_corner_and_column_numbers(text) {
            as_written = Line::Title;
        }
        if let Some(previous) = self.rows().last() {
            let mut readings = readings_of(text);
            let is_between_rows =
                readings.is_empty() && matches!(as_written, Line::Blank | Line::Decoration | Line::RuleOrRow { .. });
            readings.retain(|reading| previous.readings.iter().any(|above| reading.follows(above)));
            if !readings.is_empty() || is_between_rows {
                self.held.push(HeldLine { number, as_written, readings });
                if self.rows().count() == 9 || self.held.len() == MAX_HELD {
                    self.release(grids);
                }
                return;
            }
            self.release(grids);
        }
        let readings = first_readings(text, &as_written, grids);
        if readings.is_empty() {
            grids.accept(number, as_written);
        } else {
            self.held.push(HeldLine { number, as_written, readings });
        }
    }

    /// Passes on all that is held.
    pub fn release(&mut self, grids: &mut Grids) {
        if self.held.is_empty() {
            return;
        }
        let Some(side) = self.labelled_side() else {
            self.held.drain(..).for_each(|line| grids.accept(line.number, line.as_written));
            return;
        };
        let count = self.rows().count();
        let rows = self.held.drain(..).filter_map(|line| {
            let reading = line.readings.into_iter().find(|reading| reading.side == side)?;
            Some((line.number, reading.row))
        });
        for (at, (number, mut row)) in rows.enumerate() {
            if count < 9 && at + 1 == count && row.is_ok() {
                row = Err(Cause::Labels(count).at_start());
            }
            grids.accept(number, Line::Row(row));
        }
    }

    fn rows(&self) -> impl Iterator<Item = &HeldLine> {
        self.held.iter().filter(|line| !line.readings.is_empty())
    }

    /// Where the labels are, if there are several rows and most are no rows as they are written.
    fn labelled_side(&self) -> Option<Side> {
        let count = self.rows().count();
        let sound_as_written = self.rows().filter(|line| line.as_written.is_sound()).count();
        if count < 2 || 2 * sound_as_written >= count {
            return None;
        }
        let faults = |side: &Side| {
            let readings = self.rows().flat_map(|line| &line.readings);
            readings.filter(|reading| reading.side == *side && reading.row.is_err()).count()
        };
        self.rows().last()?.readings.iter().map(|reading| reading.side).min_by_key(faults)
    }
}

/// The readings with which a line may begin a labelled grid.
fn first_readings(text: &str, as_written: &Line, grids: &Grids) -> Vec<Reading> {
    match as_written {
        Line::Whole(Ok(_)) => Vec::new(),
        // Holding this row back could keep a finished grid from a program that waits for it.
        Line::Row(Ok(_)) if grids.is_within_grid() => Vec::new(),
        Line::Row(Ok(_)) => readings_of(text).into_iter().filter(|reading| reading.row.is_ok()).collect(),
        _ => readings_of(text),
    }
}

fn readings_of(text: &str) -> Vec<Reading> {
    let mut readings = Vec::new();
    if let Some((label, rest)) = split_left_label(text) {
        readings.extend(Reading::new(Side::Left, label, rest, text));
        if let Some((repeated, cells)) = split_right_label(rest)
            && repeated == label
        {
            readings.extend(Reading::new(Side::Both, label, cells, text));
        }
    }
    if let Some((label, cells)) = split_right_label(text) {
        readings.extend(Reading::new(Side::Right, label, cells, text));
    }
    readings
}

impl Reading {
    /// `None` unless `cells`, a slice of `text`, are meant for a row.
    fn new(side: Side, label: Label, cells: &str, text: &str) -> Option<Self> {
        let in_their_columns = " ".repeat(column_of(cells, text) - 1) + cells;
        let (Line::Row(row) | Line::RuleOrRow { row, .. }) = spelling::interpret(&in_their_columns) else {
            return None;
        };
        // The labels say which lines are rows, so no rule near them need be taken for one.
        Some(Self { side, label, row: row.map(|row| Row { dash: None, ..row }) })
    }

    fn follows(&self, above: &Self) -> bool {
        // Many grids skip I, which looks like 1.
        let skips_i = above.label == Label(b'H') && self.label == Label(b'J');
        self.side == above.side && (self.label.0 == above.label.0 + 1 || skips_i)
    }
}

impl Label {
    /// From `4`, `D`, `r4` or `row4`, in either case.
    fn of(word: &str) -> Option<Self> {
        let word = word.to_ascii_uppercase();
        let name = word.strip_prefix("ROW").or_else(|| word.strip_prefix('R')).unwrap_or(&word);
        match *name.as_bytes() {
            [name @ (b'0'..=b'9' | b'A'..=b'J')] => Some(Self(name)),
            _ => None,
        }
    }
}

/// The label that opens `text`, and what follows it and its delimiter.
fn split_left_label(text: &str) -> Option<(Label, &str)> {
    let word = words(text).find(|word| !word.eq_ignore_ascii_case("row"))?;
    let label = Label::of(word.strip_suffix('.').unwrap_or(word))?;
    let rest = &text[word.as_ptr().addr() - text.as_ptr().addr() + word.len()..];
    Some((label, rest.trim_start_matches([' ', '"', ':']).strip_prefix(DELIMITERS).unwrap_or(rest)))
}

/// The label that ends `text`, and what precedes it and its delimiter.
fn split_right_label(text: &str) -> Option<(Label, &str)> {
    let text = text.trim_end_matches(is_separator);
    let word = text.rsplit(is_separator).next()?;
    let rest = &text[..text.len() - word.len()];
    Some((Label::of(word)?, rest.trim_end_matches([' ', '"']).strip_suffix(DELIMITERS).unwrap_or(rest)))
}

/// Such as `x 1 2 3 4 5 6 7 8 9`, where the first word stands above the labels of the rows.
fn is_corner_and_column_numbers(text: &str) -> bool {
    let mut words = words(text);
    let is_corner = words.next().is_some_and(|word| word == "0" || Label::of(word).is_none());
    is_corner && words.join("") == "123456789"
}
