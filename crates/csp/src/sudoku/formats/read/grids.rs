//! Gathers rows into grids.
//!
//! A grid is normally complete at its ninth row, so a program that waits for an answer gets one. Rows are held longer
//! only where their number has to decide what one of them is: a header, a row or a rule.

use super::error::{Cause, Fault, ParseError};
use super::fields::WholePuzzle;
use super::line::Line;
use super::row::{self, Row, RowLine};
use super::rules;
use crate::sudoku::model::cell::Cell;
use crate::sudoku::model::puzzle::Puzzle;
use std::collections::{BTreeSet, VecDeque};

/// The most lines that are held back to learn what they are. It is a whole number of grids.
const MAX_HELD: usize = 900;

#[derive(Debug, Default)]
pub(super) struct Grids {
    /// The rows of an unfinished grid.
    rows: Vec<RowLine>,
    /// The lines before and among them that may be rows or rules.
    dashed_lines: Vec<DashedLine>,
    /// For each blank line among them that is not between bands, how many rows precede it. If there is just one, it
    /// may be the end of a grid that is too short.
    gaps: BTreeSet<usize>,
    /// Whether the next grid is a player's progress, as an .sdk file keeps it.
    is_progress_next: bool,
    /// What has been read, and not yet given to the caller.
    pub ready: VecDeque<Result<Puzzle, ParseError>>,
}

#[derive(Debug)]
struct DashedLine {
    dash: char,
    line: RowLine,
}

impl Grids {
    pub fn accept(&mut self, number: usize, line: Line) {
        match line {
            Line::Decoration => {}
            Line::Blank => self.add_blank_line(),
            Line::Scrap(fault) if self.lacks_rows() => self.add_row(number, Err(fault)),
            Line::Misfit(cells) if self.is_within_grid() => {
                self.add_row(number, Err(Cause::RowLength(cells).at_start()));
            }
            Line::Misfit(cells) => self.add_whole(number, Err(Cause::PuzzleLength(cells).at_start())),
            Line::Title | Line::Scrap(_) => self.add_title(false),
            Line::ProgressHeading => self.add_title(true),
            Line::Row(row) => self.add_row(number, row),
            Line::RuleOrRow { row, dash, is_title } => {
                self.add_dashed_line(DashedLine { dash, line: RowLine { number, row } }, is_title);
            }
            Line::Whole(puzzle) => self.add_whole(number, puzzle),
        }
    }

    /// Passes a result on, unless it is a player's progress.
    pub fn deliver(&mut self, result: Result<Puzzle, ParseError>) {
        if !std::mem::take(&mut self.is_progress_next) {
            self.ready.push_back(result);
        }
    }

    /// Whether a grid has begun, and has rows to come.
    pub fn is_within_grid(&self) -> bool {
        !self.rows.len().is_multiple_of(9) && self.rows.len() > usize::from(self.may_have_header())
    }

    fn lacks_rows(&self) -> bool {
        self.is_within_grid() && self.rows.len() < 9
    }

    /// Whether only the number of rows can tell if the first is part of a grid.
    fn may_have_header(&self) -> bool {
        self.rows.first().is_some_and(RowLine::is_doubtful)
    }

    /// The dash that this grid has for a blank.
    fn dash(&self) -> Option<char> {
        self.rows.iter().find_map(|line| line.row.as_ref().ok()?.dash)
    }

    /// How many of the dashed lines could be rows of this grid.
    fn uncertain_rows(&self) -> usize {
        self.dash().map_or(0, |dash| self.dashed_lines.iter().filter(|dashed| dashed.dash == dash).count())
    }

    fn add_title(&mut self, announces_progress: bool) {
        self.end_grid();
        self.is_progress_next = announces_progress;
    }

    fn add_blank_line(&mut self) {
        if self.rows.len() + self.uncertain_rows() >= 9 {
            self.end_grid();
        } else if !self.rows.len().is_multiple_of(3) {
            self.gaps.insert(self.rows.len());
        } else if self.rows.is_empty() && !self.dashed_lines.len().is_multiple_of(3) {
            // They are no empty band, so they underlined a title or closed the grid before.
            self.dashed_lines.clear();
        }
    }

    fn add_whole(&mut self, number: usize, puzzle: WholePuzzle) {
        self.end_grid();
        let puzzle = puzzle.and_then(|domains| {
            let marked = Cell::all().filter(|cell| !matches!(domains[cell.index()].len(), 1 | 9));
            row::puzzle_of_cells(&domains, marked.collect()).map_err(|clash| Cause::Clash(clash).at_start())
        });
        self.deliver(puzzle.map_err(|fault| fault.on_line(number)));
    }

    fn add_dashed_line(&mut self, dashed: DashedLine, is_title: bool) {
        let could_be_next_row = self.rows.is_empty() || self.lacks_rows() || self.dash() == Some(dashed.dash);
        if is_title && !could_be_next_row {
            self.add_title(false);
        }
        if self.dashed_lines.len() == MAX_HELD {
            // So many cannot all be rows, or the grid would have been ended below.
            let dash = self.dash();
            self.dashed_lines.retain(|held| Some(held.dash) == dash);
        }
        self.dashed_lines.push(dashed);
        if self.rows.len() + self.uncertain_rows() >= MAX_HELD {
            self.end_grid();
        }
    }

    fn add_row(&mut self, number: usize, row: Result<Row, Fault>) {
        if self.has_nine_certain_rows()
            && let Some(&gap) = self.gaps.first()
        {
            // A tenth row shows that the blank line did end a grid.
            let rest = self.rows.split_off(gap);
            self.end_grid();
            self.rows = rest;
        }
        self.rows.push(RowLine { number, row });
        let is_complete = self.has_nine_certain_rows() && self.gaps.len() != 1;
        if is_complete || self.rows.len() + self.uncertain_rows() >= MAX_HELD {
            self.end_grid();
        }
    }

    fn has_nine_certain_rows(&self) -> bool {
        self.rows.len() == 9 && !self.may_have_header() && self.uncertain_rows() == 0
    }

    /// Delivers all the rows that are held, nine to a puzzle.
    pub fn end_grid(&mut self) {
        if self.rows.is_empty() {
            self.dashed_lines.clear();
            return;
        }
        self.gaps.clear();
        match self.take_rows() {
            Ok(rows) => {
                let mut rows = without_header_and_footer(rows).into_iter().peekable();
                while rows.peek().is_some() {
                    self.deliver(row::puzzle_of_rows(rows.by_ref().take(9).collect()));
                }
            }
            Err(error) => self.deliver(Err(error)),
        }
    }

    fn take_rows(&mut self) -> Result<Vec<RowLine>, ParseError> {
        let dash = self.dash();
        let uncertain = self.dashed_lines.drain(..).filter(|dashed| Some(dashed.dash) == dash);
        let uncertain: Vec<RowLine> = uncertain.map(|dashed| dashed.line).collect();
        let certain = std::mem::take(&mut self.rows);
        if uncertain.is_empty() { Ok(certain) } else { rules::merge_rows(certain, uncertain) }
    }
}

/// Drops a doubtful first row, and a doubtful last one, where whole grids are then left.
fn without_header_and_footer(mut rows: Vec<RowLine>) -> Vec<RowLine> {
    let has_header = rows.first().is_some_and(RowLine::is_doubtful);
    let has_footer = rows.last().is_some_and(RowLine::is_doubtful);
    if has_header && has_footer && rows.len() % 9 == 2 {
        rows.pop();
    }
    if has_header && rows.len() % 9 == 1 {
        rows.remove(0);
    }
    rows
}
