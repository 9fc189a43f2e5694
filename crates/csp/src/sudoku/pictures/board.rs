//! The grid itself, as the pictures draw it.

use crate::sudoku::model::cell::Cell;
use crate::sudoku::model::grid::Grid;
use itertools::Itertools;
use search_support::svg::{self, Element, View};
use std::fmt::Display;

/// The side of a cell.
pub(super) const CELL: usize = 54;
/// The side of the grid.
pub(super) const SIDE: usize = 9 * CELL;

pub(super) const DIGIT_SIZE: usize = 34;
pub(super) const THIN: f64 = 0.7;
pub(super) const THICK: f64 = 3.0;

#[derive(Clone, Copy)]
pub(super) struct Point {
    pub x: usize,
    pub y: usize,
}

impl Point {
    /// The middle of a cell, from the grid's top left corner.
    pub fn centre_of(cell: Cell) -> Self {
        let [row, column] = cell.coordinates();
        Self { x: column * CELL + CELL / 2, y: row * CELL + CELL / 2 }
    }
}

/// A white page of `width` by `height` units, which is shown at the given size.
pub(super) fn page(width: usize, height: usize, shown_width: impl Display, shown_height: impl Display) -> Element {
    svg::scaled_document(View::of_size(width as f64, height as f64), shown_width, shown_height)
        .attr("font-family", "sans-serif")
        .child(svg::rect(0, 0, width, height).attr("fill", "white"))
}

/// A group with its origin at `corner`, in which text is centred.
pub(super) fn group_at(corner: Point) -> Element {
    svg::group().attr("transform", format_args!("translate({} {})", corner.x, corner.y)).attr("text-anchor", "middle")
}

/// Text whose capitals have their middle at the height of `at`.
pub(super) fn label(at: Point, size: usize, text: impl Display) -> Element {
    svg::text(at.x, at.y + size * 3 / 8, text).attr("font-size", size)
}

/// The lines and the filled cells.
pub(super) fn board(grid: &Grid) -> Vec<Element> {
    let digits = grid.iter().map(|clue| label(Point::centre_of(clue.cell), DIGIT_SIZE, clue.digit));
    [lines(SIDE, CELL, THIN), lines(SIDE, 3 * CELL, THICK)].into_iter().chain(digits).collect()
}

/// Lines both ways, across a square of this `extent`.
pub(super) fn lines(extent: usize, spacing: usize, width: f64) -> Element {
    stroke((0..=extent).step_by(spacing).map(|at| format!("M{at} 0V{extent}M0 {at}H{extent}")).join(""), width)
}

pub(super) fn stroke(commands: String, width: f64) -> Element {
    svg::path(commands).attr("stroke", "black").attr("stroke-width", width).attr("stroke-linecap", "square")
}
