//! Fish: in n *base* lines a digit is confined to n *cover* lines across them, but for any *fins*.
//!
//! Each base line has the digit once, so without fins the base lines use up the cover lines, and the digit goes from
//! the rest of those. With fins, either that holds or a fin is true, so it goes only from cells that see every fin.
//!
//! A set of parallel lines is a `u16`, with a bit for each.

use super::finder::{Finder, Flow, subsets_of_size};
use crate::sudoku::model::cell::Digit;
use crate::sudoku::model::house::House;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::sets::Cells;
use crate::sudoku::model::words::list;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fins {
    None,
    Finned,
    /// Finned, and some base line has at most one candidate in the cover lines.
    Sashimi,
}

/// The lines of each band or stack.
const THIRDS: [u16; 3] = [0o7, 0o70, 0o700];

/// The items whose bit is set.
fn chosen<T: Copy>(items: &[T; 9], bits: u16) -> impl Iterator<Item = T> {
    (0..9).filter(move |at| bits >> at & 1 == 1).map(|at| items[at])
}

fn bits_where<T>(items: &[T; 9], test: impl Fn(&T) -> bool) -> u16 {
    items.iter().rev().fold(0, |bits, item| bits << 1 | u16::from(test(item)))
}

fn cells_of(lines: &[House; 9], bits: u16) -> Cells {
    chosen(lines, bits).fold(Cells::NONE, |cells, line| cells | line.cells())
}

/// A digit's places, with the rows as base lines or with the columns.
struct Orientation {
    digit: Digit,
    bases: [House; 9],
    covers: [House; 9],
    /// By base line, the lines across it in which it has the digit.
    spans: [u16; 9],
}

/// A choice of base lines.
#[derive(Clone, Copy, Default)]
struct Base {
    lines: u16,
    size: usize,
    /// The lines across in which any of them has the digit.
    span: u16,
}

pub fn find(finder: &mut Finder, size: usize, kind: Fins) -> Flow {
    // Fins share a box with a cover line, so they reach at most two more lines.
    let widest = if kind == Fins::None { size } else { size + 2 };
    for digit in Digit::all() {
        for orientation in Orientation::both(digit, finder.marks[digit]) {
            for base in narrow_bases(&orientation.spans, size, widest) {
                for cover in possible_covers(base) {
                    orientation.try_fish(finder, base.lines, cover, kind)?;
                }
            }
        }
    }
    Ok(())
}

/// Each choice of `size` lines that span from `size` to `widest` lines across.
fn narrow_bases(spans: &[u16; 9], size: usize, widest: usize) -> impl Iterator<Item = Base> + use<> {
    let mut choices: Vec<Base> = Vec::with_capacity(128);
    choices.push(Base::default());
    for (line, &span) in spans.iter().enumerate().filter(|&(_, &span)| span != 0) {
        for at in 0..choices.len() {
            let base = choices[at];
            let larger = Base { lines: base.lines | (1 << line), size: base.size + 1, span: base.span | span };
            if larger.size <= size && larger.span.count_ones() as usize <= widest {
                choices.push(larger);
            }
        }
    }
    choices.into_iter().filter(move |base| base.size == size && base.span.count_ones() as usize >= size)
}

/// Each choice of cover lines that leaves the rest of the span, where the fins are, within one band or stack.
fn possible_covers(base: Base) -> impl Iterator<Item = u16> {
    let spare = base.span.count_ones() as usize - base.size;
    let thirds: &[u16] = if spare == 0 { &[0] } else { &THIRDS };
    let uncovered = thirds.iter().flat_map(move |third| subsets_of_size(base.span & third, spare));
    uncovered.map(move |lines| base.span & !lines)
}

impl Orientation {
    fn both(digit: Digit, places: Cells) -> [Self; 2] {
        let (mut by_row, mut by_column) = ([0u16; 9], [0u16; 9]);
        for (row, column) in places.iter().map(|cell| (cell.index() / 9, cell.index() % 9)) {
            by_row[row] |= 1 << column;
            by_column[column] |= 1 << row;
        }
        [
            Self { digit, bases: House::rows(), covers: House::columns(), spans: by_row },
            Self { digit, bases: House::columns(), covers: House::rows(), spans: by_column },
        ]
    }

    /// Reports the fish of these lines, if it is of the `kind` and removes something.
    fn try_fish(&self, finder: &mut Finder, base: u16, cover: u16, kind: Fins) -> Flow {
        // To share a box, the fins must also lie in one third of the base lines.
        let finned = base & bits_where(&self.spans, |span| span & !cover != 0);
        if THIRDS.iter().all(|third| finned & !third != 0) {
            return Ok(());
        }
        let (digit, places) = (self.digit, finder.marks[self.digit]);
        let (body, covered) = (places & cells_of(&self.bases, base), cells_of(&self.covers, cover));
        let fins = body - covered;
        let removed = (places & covered & fins.common_peers()) - body;
        if removed.is_empty() || self.kind_of(base, cover, fins) != kind {
            return Ok(());
        }
        finder.remove(Marks::of(digit, body), Marks::of(digit, removed), || {
            let (base, cover) = (list(chosen(&self.bases, base), "and"), list(chosen(&self.covers, cover), "and"));
            let fish = format!("the {digit}s of {base} use up those of {cover}");
            match kind {
                Fins::None => format!("Having no other places, {fish}"),
                Fins::Finned | Fins::Sashimi => format!("Either {digit} is in the fin {}, or {fish}", fins.either()),
            }
        })
    }

    fn kind_of(&self, base: u16, cover: u16, fins: Cells) -> Fins {
        if fins.is_empty() {
            Fins::None
        } else if chosen(&self.spans, base).any(|span| (span & cover).count_ones() < 2) {
            Fins::Sashimi
        } else {
            Fins::Finned
        }
    }
}
