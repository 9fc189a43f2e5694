//! Telling rules from empty rows, in a grid whose blanks are dashes.
//!
//! No single line can say which `---------` is. But rules stand only in certain places, so the lines of a grid are
//! held against each layout of rules. If exactly one fits, it decides; a guess is never made.

use super::error::{Cause, ParseError};
use super::row::RowLine;
use itertools::Itertools;

/// The lines of one grid from the top: `R` is a row and `-` a rule.
const LAYOUTS: [&str; 6] = ["RRRRRRRRR", "RRR-RRR-RRR", "-RRR-RRR-RRR-", "-RRRRRRRRR-", "-RRRRRRRRR", "RRRRRRRRR-"];

/// The `certain` rows of one or more grids, with those `uncertain` lines that are rows too. Neither list is empty.
pub(super) fn merge_rows(certain: Vec<RowLine>, uncertain: Vec<RowLine>) -> Result<Vec<RowLine>, ParseError> {
    let possible_rules: Vec<usize> = uncertain.iter().map(|line| line.number).collect();
    let mut lines: Vec<RowLine> = certain.into_iter().merge_by(uncertain, |a, b| a.number < b.number).collect();

    let mut readings = possible_readings(without_column_numbers(&lines, &possible_rules), &possible_rules);
    if readings.is_empty() {
        readings = possible_readings(&lines, &possible_rules);
    }
    match &readings[..] {
        [rules] => lines.retain(|line| !rules.contains(&line.number)),
        // It is too short however it is read, which is the fault to report.
        [] if lines.len() < 9 => {}
        _ => return Err(Cause::RuleOrRow.at_start().on_line(possible_rules[0])),
    }
    Ok(lines)
}

/// The lines without a header that may number the columns, and without a footer that repeats it.
fn without_column_numbers<'a>(lines: &'a [RowLine], possible_rules: &[usize]) -> &'a [RowLine] {
    let may_number_columns = |line: &RowLine| line.is_doubtful() && !possible_rules.contains(&line.number);
    match lines {
        [header, inner @ .., footer] if may_number_columns(header) && may_number_columns(footer) => inner,
        [header, rest @ ..] if may_number_columns(header) => rest,
        _ => lines,
    }
}

/// Each way to make whole grids of `lines`, as the numbers of the lines that it takes for rules.
fn possible_readings(lines: &[RowLine], possible_rules: &[usize]) -> Vec<Vec<usize>> {
    let rules_by_layout = |layout: &str| -> Vec<usize> {
        let places = lines.iter().zip(layout.chars().cycle());
        places.filter(|&(_, place)| place == '-').map(|(line, _)| line.number).collect()
    };
    let mut readings: Vec<Vec<usize>> = LAYOUTS
        .into_iter()
        .filter(|layout| lines.len().is_multiple_of(layout.len()))
        .map(rules_by_layout)
        .filter(|rules| rules.iter().all(|rule| possible_rules.contains(rule)))
        .collect();
    // Where the certain rows make whole grids by themselves, the rules may stand anywhere.
    let certain_rows = lines.len() - possible_rules.len();
    if certain_rows > 0 && certain_rows.is_multiple_of(9) {
        readings.push(possible_rules.to_vec());
    }
    readings.into_iter().unique().collect()
}
