//! Grids and pencil marks as text that the reader takes back.

use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::variant_puzzle::VariantPuzzle;
use itertools::Itertools;
use std::fmt;

const BORDER: &str = "+=======================+";
const BAND_RULE: &str = "| ===================== |";

/// A line of 81 characters, or with `{:#}` a bordered grid.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let bytes = self.0.map(|value| if value == 0 { b'.' } else { b'0' + value });
        if !f.alternate() {
            return f.pad(str::from_utf8(&bytes).map_err(|_| fmt::Error)?);
        }
        writeln!(f, "{BORDER}")?;
        for (at, row) in bytes.chunks(9).enumerate() {
            if at == 3 || at == 6 {
                writeln!(f, "{BAND_RULE}")?;
            }
            for &three in row.as_chunks::<3>().0 {
                let [a, b, c] = three.map(char::from);
                write!(f, "| {a} {b} {c} ")?;
            }
            writeln!(f, "|")?;
        }
        f.write_str(BORDER)
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// The givens in a line, or with `{:#}` a row to a line. Past 9x9 they are separated by spaces, as they are in rows.
impl fmt::Display for VariantPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |&value: &u8| if value == 0 { ".".to_owned() } else { value.to_string() };
        let is_large = self.side > 9;
        if f.alternate() {
            let width = if is_large { 2 } else { 1 };
            let row = |values: &[u8]| values.iter().map(|value| format!("{:>width$}", text(value))).join(" ");
            f.write_str(&self.givens.chunks(self.side).map(row).join("\n"))
        } else {
            f.write_str(&self.givens.iter().map(text).join(if is_large { " " } else { "" }))
        }
    }
}

/// A bordered grid of pencil marks.
impl fmt::Display for Candidates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let texts = cell_texts(self);
        let widths: [usize; 9] =
            std::array::from_fn(|column| texts.iter().skip(column).step_by(9).map(String::len).fold(1, usize::max));
        // A box's three columns have a space on either side of each.
        let dashes: Vec<String> = widths.chunks(3).map(|three| "-".repeat(three.iter().sum::<usize>() + 4)).collect();
        let rule = format!("+{}+", dashes.join("+"));

        f.write_str(&rule)?;
        for (at, row) in texts.chunks(9).enumerate() {
            writeln!(f)?;
            for (column, (text, width)) in row.iter().zip(widths).enumerate() {
                let bar = if column.is_multiple_of(3) { "| " } else { "" };
                write!(f, "{bar}{text:width$} ")?;
            }
            f.write_str("|")?;
            if at % 3 == 2 {
                write!(f, "\n{rule}")?;
            }
        }
        Ok(())
    }
}

/// An open cell is padded with zeros to two characters, so that it cannot be taken for a filled one.
fn cell_texts(candidates: &Candidates) -> [String; 81] {
    let mut texts: [String; 81] =
        candidates.domains().map(|digits| digits.iter().map(|digit| digit.to_string()).collect());
    for cell in candidates.open.iter() {
        texts[cell.index()] = format!("{:0>2}", texts[cell.index()]);
    }
    texts
}
