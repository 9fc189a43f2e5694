//! Fish: in n *base* lines a digit is confined to n *cover* lines across them, but for any *fins*.
//!
//! Each base line has the digit once, so without fins the base lines use up the cover lines, and the digit goes from
//! the rest of those. With fins, either that holds or a fin is true, so it goes only from cells that see every fin.
//!
//! A set of parallel lines is a `u16`, with a bit for each.

use super::finder::{Finder, Flow, subsets_of_size};
use crate::sudoku::model::cell::{Cell, Digit, MAX_SIDE};
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::house::{House, HouseKind};
use crate::sudoku::model::layout::Layout;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::words::list;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fins {
    None,
    Finned,
    /// Finned, and some base line has at most one candidate in the cover lines.
    Sashimi,
}

/// However wide a region is, fins are sought in no more lines than this beside the cover lines.
const MOST_FIN_LINES: usize = 3;

/// The items whose bit is set.
fn chosen<T: Copy>(items: &[T], bits: u16) -> impl Iterator<Item = T> {
    (0..items.len()).filter(move |at| bits >> at & 1 == 1).map(move |at| items[at])
}

fn bits_where<T>(items: &[T], test: impl Fn(&T) -> bool) -> u16 {
    items.iter().rev().fold(0, |bits, item| bits << 1 | u16::from(test(item)))
}

/// A digit's places, with the rows as base lines or with the columns.
struct Orientation<'a> {
    digit: Digit,
    bases: &'a [House],
    covers: &'a [House],
    /// For each box, the base lines that it meets.
    base_bands: &'a [u16],
    /// For each box, the cover lines that it meets.
    cover_bands: &'a [u16],
    /// By base line, the lines across it in which it has the digit.
    spans: [u16; MAX_SIDE],
}

/// A choice of base lines.
#[derive(Clone, Copy, Default)]
struct Base {
    lines: u16,
    size: usize,
    /// The lines across in which any of them has the digit.
    span: u16,
}

pub fn find<C: CellSet>(finder: &mut Finder<C>, size: usize, kind: Fins) -> Flow {
    let layout = finder.layout;
    for digit in layout.digits.iter() {
        for orientation in Orientation::both(layout, digit, finder.marks[digit]) {
            let widest = if kind == Fins::None { size } else { size + orientation.fin_lines() };
            for base in narrow_bases(&orientation.spans, size, widest) {
                for cover in possible_covers(base, orientation.cover_bands) {
                    orientation.try_fish(finder, base.lines, cover, kind)?;
                }
            }
        }
    }
    Ok(())
}

/// Each choice of `size` lines that span from `size` to `widest` lines across.
fn narrow_bases(spans: &[u16; MAX_SIDE], size: usize, widest: usize) -> impl Iterator<Item = Base> + use<> {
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
fn possible_covers(base: Base, bands: &[u16]) -> impl Iterator<Item = u16> {
    let spare = base.span.count_ones() as usize - base.size;
    let bands: &[u16] = if spare == 0 { &[0] } else { bands };
    let uncovered = bands.iter().flat_map(move |band| subsets_of_size(base.span & band, spare));
    uncovered.map(move |lines| base.span & !lines)
}

impl<'a> Orientation<'a> {
    fn both<C: CellSet>(layout: &'a Layout<C>, digit: Digit, places: C) -> [Self; 2] {
        let (mut by_row, mut by_column) = ([0u16; MAX_SIDE], [0u16; MAX_SIDE]);
        for [row, column] in places.iter().map(Cell::coordinates) {
            by_row[row] |= 1 << column;
            by_column[column] |= 1 << row;
        }
        let (rows, columns) = (layout.of_kind(HouseKind::Row), layout.of_kind(HouseKind::Column));
        let (bands, stacks) = (&layout.bands[..], &layout.stacks[..]);
        [
            Self { digit, bases: rows, covers: columns, base_bands: bands, cover_bands: stacks, spans: by_row },
            Self { digit, bases: columns, covers: rows, base_bands: stacks, cover_bands: bands, spans: by_column },
        ]
    }

    /// Fins share a box with a cover line, so they reach only the box's other lines.
    fn fin_lines(&self) -> usize {
        let widest_box = self.cover_bands.iter().map(|band| band.count_ones() as usize).fold(1, usize::max);
        (widest_box - 1).min(MOST_FIN_LINES)
    }

    /// Reports the fish of these lines, if it is of the `kind` and removes something.
    fn try_fish<C: CellSet>(&self, finder: &mut Finder<C>, base: u16, cover: u16, kind: Fins) -> Flow {
        let layout = finder.layout;
        // To share a box, the fins must also lie in one band of the base lines.
        let finned = base & bits_where(&self.spans, |span| span & !cover != 0);
        if finned != 0 && self.base_bands.iter().all(|band| finned & !band != 0) {
            return Ok(());
        }
        let (digit, places) = (self.digit, finder.marks[self.digit]);
        let (body, covered) =
            (places & layout.cells_of(chosen(self.bases, base)), layout.cells_of(chosen(self.covers, cover)));
        let fins = body - covered;
        let removed = (places & covered & layout.common_peers(fins)) - body;
        if removed.is_empty() || self.kind_of(base, cover, fins) != kind {
            return Ok(());
        }
        finder.remove(Marks::of(digit, body), Marks::of(digit, removed), || {
            let (base, cover) = (list(chosen(self.bases, base), "and"), list(chosen(self.covers, cover), "and"));
            let fish = format!("the {digit}s of {base} use up those of {cover}");
            match kind {
                Fins::None => format!("Having no other places, {fish}"),
                Fins::Finned | Fins::Sashimi => format!("Either {digit} is in the fin {}, or {fish}", fins.either()),
            }
        })
    }

    fn kind_of<C: CellSet>(&self, base: u16, cover: u16, fins: C) -> Fins {
        if fins.is_empty() {
            Fins::None
        } else if chosen(&self.spans, base).any(|span| (span & cover).count_ones() < 2) {
            Fins::Sashimi
        } else {
            Fins::Finned
        }
    }
}
