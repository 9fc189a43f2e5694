//! The chain techniques, each as a choice of links, lengths and shape.

use super::super::finder::{Finder, Flow};
use super::chain::Hop;
use super::graph::{Graph, Kinds, Source};
use super::search::{Shape, find};
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::house::{House, HouseKind};
use crate::sudoku::model::layout::Layout;
use crate::sudoku::model::sets::Digits;
use std::ops::RangeInclusive;

const CELLS: Kinds = Kinds { cells: true, houses: false, groups: false, sets: false, across_digits: false };
const HOUSES: Kinds = Kinds { cells: false, houses: true, ..CELLS };
const SETS: Kinds = Kinds { sets: true, ..CELLS };
const MIXED: Kinds = Kinds { houses: true, across_digits: true, ..CELLS };
const ANY_LENGTH: RangeInclusive<usize> = 2..=usize::MAX;

/// Open chains of one length that pass a test of their shape.
fn open<C: CellSet>(
    finder: &mut Finder<C>,
    kinds: Kinds,
    length: usize,
    fits: fn(&Layout<C>, &Graph<C>, &[Hop]) -> bool,
) -> Flow {
    find(finder, &Shape { kinds, lengths: length..=length, loops: false, fits })
}

/// Chains of any shape.
fn any<C: CellSet>(finder: &mut Finder<C>, kinds: Kinds, lengths: RangeInclusive<usize>, loops: bool) -> Flow {
    find(finder, &Shape { kinds, lengths, loops, fits: |_, _, _| true })
}

/// Which kinds of house hold all of some cells.
#[derive(Clone, Copy)]
struct Alignment {
    in_row: bool,
    in_column: bool,
    in_box: bool,
}

impl Alignment {
    fn of<C: CellSet>(layout: &Layout<C>, cells: C) -> Self {
        let is_in = |kind: HouseKind| layout.around(cells).any(|house| house.kind == kind);
        let (in_row, in_column) = (is_in(HouseKind::Row), is_in(HouseKind::Column));
        let in_box = layout.around(cells).any(House::is_box);
        Self { in_row, in_column, in_box }
    }

    fn is_only_in_box(self) -> bool {
        self.in_box && !self.in_row && !self.in_column
    }
}

/// The alignments of the first link, of the rivals in the middle, and of the second link.
fn alignments<C: CellSet>(layout: &Layout<C>, graph: &Graph<C>, hops: &[Hop]) -> [Alignment; 3] {
    let [first, second] = [hops[0].port, hops[1].port];
    let inner = |port| graph.node(graph.port(port).node).cells;
    [graph.link(first).cells, inner(first) | inner(second), graph.link(second).cells]
        .map(|cells| Alignment::of(layout, cells))
}

pub fn skyscraper<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    open(finder, HOUSES, 2, |layout, graph, hops| {
        let [first, middle, second] = alignments(layout, graph, hops);
        (first.in_row && second.in_row && middle.in_column) || (first.in_column && second.in_column && middle.in_row)
    })
}

pub fn kite<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    open(finder, HOUSES, 2, |layout, graph, hops| {
        let [first, middle, second] = alignments(layout, graph, hops);
        middle.in_box && ((first.in_row && second.in_column) || (first.in_column && second.in_row))
    })
}

pub fn turbot_fish<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    any(finder, HOUSES, 2..=2, false)
}

pub fn empty_rectangle<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    open(finder, Kinds { groups: true, ..HOUSES }, 2, |layout, graph, hops| {
        let [a, b] = [hops[0].port, hops[1].port].map(|port| graph.link(port));
        [(a, b), (b, a)].into_iter().any(|(cross, line)| {
            Alignment::of(layout, cross.cells).is_only_in_box()
                && line.cells.len() == 2
                && layout.around(line.cells).any(|house| !house.is_box())
        })
    })
}

pub fn grouped_turbot_fish<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    any(finder, Kinds { groups: true, ..HOUSES }, 2..=2, false)
}

pub fn short_x_chain<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    any(finder, Kinds { groups: true, ..HOUSES }, 3..=4, false)
}

pub fn xy_wing<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    any(finder, CELLS, 3..=3, false)
}

pub fn w_wing<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    open(finder, Kinds { houses: true, ..CELLS }, 3, |_, graph, hops| {
        let digits = |hop: &Hop| [hop.entry, hop.exit].into_iter().flatten().map(|id| graph.node(id).digit).collect();
        let [first, last]: [Digits; 2] = [&hops[0], &hops[2]].map(digits);
        let sources = [0, 1, 2].map(|at| graph.link(hops[at].port).source);
        first == last && matches!(sources, [Source::Cell, Source::House(_), Source::Cell])
    })
}

pub fn x_chain<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    any(finder, HOUSES, ANY_LENGTH, false)
}

pub fn xy_chain<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    any(finder, CELLS, ANY_LENGTH, false)
}

pub fn aic<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    any(finder, MIXED, ANY_LENGTH, true)
}

pub fn grouped_aic<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    any(finder, Kinds { groups: true, ..MIXED }, ANY_LENGTH, true)
}

pub fn als_xz<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    any(finder, SETS, 2..=2, true)
}

pub fn als_xy_wing<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    any(finder, SETS, 3..=3, false)
}

pub fn als_chain<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    any(finder, SETS, ANY_LENGTH, false)
}

pub fn als_aic<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    any(finder, Kinds { groups: true, sets: true, ..MIXED }, ANY_LENGTH, true)
}
