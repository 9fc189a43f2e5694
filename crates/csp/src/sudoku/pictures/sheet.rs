//! Puzzles to print.

use super::board::{Point, SIDE, board, group_at, label, page};
use crate::sudoku::model::grid::Grid;

pub(super) const UNITS_PER_MM: usize = 6;
pub(super) const A4_WIDTH_MM: usize = 210;
pub(super) const A4_HEIGHT_MM: usize = 297;
const PAGE_HEIGHT: usize = A4_HEIGHT_MM * UNITS_PER_MM;

const ABREAST: usize = 2;
const PER_PAGE: usize = 6;
/// Where a page's first puzzle starts.
const FIRST_CORNER: Point = Point { x: 108, y: 54 };
/// From one puzzle to the next, across or down.
const PITCH: usize = SIDE + 72;

/// Puzzles to print, each under its title, two abreast. Six fill a page of A4, and more make the sheet longer.
///
/// For separate pages with answers, use a [`Booklet`](crate::sudoku::Booklet).
/// To draw pencil marks and a deduction instead, use [`Step::to_svg`](crate::sudoku::Step::to_svg).
///
/// ```
/// use csp::sudoku;
///
/// let titled = sudoku::samples().take(6).map(|(difficulty, puzzle)| (difficulty.to_string(), puzzle));
/// let sheet = sudoku::sheet_svg(titled);
/// assert!(sheet.contains(r#"height="297mm""#) && sheet.contains(">easy<"));
/// ```
pub fn sheet_svg(puzzles: impl IntoIterator<Item = (impl AsRef<str>, Grid)>) -> String {
    let mut drawn = Vec::new();
    for (index, (title, grid)) in puzzles.into_iter().enumerate() {
        let title = label(Point { x: SIDE / 2, y: 20 }, 22, title.as_ref());
        let grid = group_at(Point { x: 0, y: 46 }).children(board(&grid));
        drawn.push(group_at(corner(index)).child(title).child(grid));
    }
    let pages = drawn.len().div_ceil(PER_PAGE).max(1);
    let (shown_width, shown_height) = (format!("{A4_WIDTH_MM}mm"), format!("{}mm", A4_HEIGHT_MM * pages));
    page(A4_WIDTH_MM * UNITS_PER_MM, PAGE_HEIGHT * pages, shown_width, shown_height).children(drawn).finish()
}

/// Where the puzzle with this index starts.
fn corner(index: usize) -> Point {
    let (pages_before, place) = (index / PER_PAGE, index % PER_PAGE);
    Point {
        x: FIRST_CORNER.x + place % ABREAST * PITCH,
        y: FIRST_CORNER.y + pages_before * PAGE_HEIGHT + place / ABREAST * PITCH,
    }
}
