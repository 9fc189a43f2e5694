//! The second reading of a line, for spellings that also have other meanings.
//!
//! A dash draws rules and joins dates, `-1` and `u5` could be part of a title, and most links hold no puzzle. So each
//! counts only in a line that is no row or puzzle without it. Respelling keeps every character in its column.

use super::fields::{self, WholePuzzle};
use super::line::{self, Line};
use super::symbols::{is_digit, is_separator, words};

/// Dashes and raised dots, any of which may stand for a blank.
const DASHES: [char; 8] = ['-', '–', '—', '−', '·', '•', '∙', '⋅'];

/// What a line is, in any spelling.
pub(super) fn interpret(text: &str) -> Line {
    let as_written = line::classify(text);
    if as_written.is_sound() || line::is_comment(text) {
        return as_written;
    }
    if let Some(puzzle) = puzzle_in_link(text) {
        return Line::Whole(puzzle);
    }
    if words(text).any(|word| plain_word(word).is_some()) {
        let respelt = line::classify(&with_plain_words(text));
        if respelt.holds_cells() {
            return respelt;
        }
    }
    match text.chars().find(|c| DASHES.contains(c)) {
        Some(dash) => with_dashes_as_blanks(text, dash, as_written),
        None => as_written,
    }
}

/// The puzzle in a link's path, query or fragment.
fn puzzle_in_link(text: &str) -> Option<WholePuzzle> {
    let has_query = text.contains(['?', '&']) && text.contains('=');
    let is_link = (text.contains('/') || has_query) && text.contains(|c: char| c.is_ascii_alphabetic());
    if !is_link {
        return None;
    }
    let parts = text.replace(['/', '?', '&', '#'], " ");
    // A hyphen joins the words of a page's name, or else it is a blank.
    match fields::puzzle_among_fields(&parts.replace('-', " ")) {
        Some(Ok(puzzle)) => Some(Ok(puzzle)),
        _ => fields::puzzle_among_fields(&parts.replace('-', ".")),
    }
}

/// The usual spelling of a blank in a program's array, and of `u5`, a player's entry in an .sdx file.
fn plain_word(word: &str) -> Option<&str> {
    match word.as_bytes() {
        b"-1" | b"null" | b"None" => Some("."),
        [b'u' | b'U', b'1'..=b'9'] => Some(&word[1..]),
        _ => None,
    }
}

fn with_plain_words(text: &str) -> String {
    let mut respelt = String::with_capacity(text.len());
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        match plain_word(word) {
            Some(plain) => respelt.extend([" ".repeat(word.len() - 1).as_str(), plain, &piece[word.len()..]]),
            None => respelt.push_str(piece),
        }
    }
    respelt
}

fn with_dashes_as_blanks(text: &str, dash: char, as_written: Line) -> Line {
    let dotted = text.replace(DASHES, ".");
    let mut respelt = line::classify(&dotted);
    if let Line::Row(Ok(row)) = &mut respelt {
        row.dash = Some(dash);
    }
    if as_written.holds_cells() {
        return if respelt.holds_cells() { respelt } else { as_written };
    }
    // As it is written, the line would be skipped.
    match respelt {
        Line::Row(row) if text.bytes().any(is_digit) || (row.is_ok() && is_only_dashes(text, dash)) => {
            Line::RuleOrRow { row, dash, is_title: !matches!(as_written, Line::Decoration) }
        }
        puzzle @ (Line::Whole(_) | Line::Misfit(_)) if has_scattered_blanks(&dotted) => puzzle,
        _ => as_written,
    }
}

/// Whether it has nothing but `dash` and what stands between the cells of a row. A crossing shows a rule.
fn is_only_dashes(text: &str, dash: char) -> bool {
    text.chars().all(|c| c == dash || (is_separator(c) && !"+=┼".contains(c)))
}

/// Whether runs of blanks lie between the digits, as in a puzzle, and not only around them, as in `--- 12 ---`.
fn has_scattered_blanks(dotted: &str) -> bool {
    let cells: String = words(dotted).collect();
    let inner_runs = cells.trim_matches('.').split(|c| c != '.').filter(|run| run.len() > 1);
    inner_runs.count() >= 3
}
