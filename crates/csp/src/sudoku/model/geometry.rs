//! The usual houses of a grid, as lists of cells, and the kinds of the houses that a puzzle lists.
//!
//! A list holds the cells' numbers, which count row by row from 0, in ascending order.

use crate::sudoku::model::house::{House, HouseKind};
use itertools::Itertools;

/// A house as the numbers of its cells.
pub(crate) type Numbers = Vec<usize>;

/// The rectangles of this size that tile the grid.
fn tiles(side: usize, height: usize, width: usize) -> Vec<Numbers> {
    let corners = (0..side).step_by(height).cartesian_product((0..side).step_by(width));
    corners.map(|(top, left)| (0..side).map(|at| (top + at / width) * side + left + at % width).collect()).collect()
}

pub(crate) fn rows(side: usize) -> Vec<Numbers> {
    tiles(side, 1, side)
}

pub(crate) fn columns(side: usize) -> Vec<Numbers> {
    tiles(side, side, 1)
}

/// Boxes are as square as can be, and wider than they are high.
pub(crate) fn boxes(side: usize) -> Vec<Numbers> {
    let height = (1..=side.isqrt()).rfind(|&height| side.is_multiple_of(height)).unwrap_or(1);
    tiles(side, height, side / height)
}

pub(crate) fn diagonals(side: usize) -> Vec<Numbers> {
    vec![(0..side).map(|row| row * side + row).collect(), (0..side).map(|row| row * side + side - 1 - row).collect()]
}

pub(crate) fn classic(side: usize) -> Vec<Numbers> {
    [rows(side), columns(side), boxes(side)].concat()
}

/// A house, with what it is called.
pub(crate) struct Classified {
    pub house: House,
    pub cells: Numbers,
}

/// Tells the kinds of the houses, and sorts them by kind. Each must have `side` cells of the grid.
pub(crate) fn classify(side: usize, houses: &[Numbers]) -> Vec<Classified> {
    let mut rest: Vec<Numbers> = houses.iter().map(|cells| cells.iter().copied().sorted().collect()).collect();
    let mut kinds: Vec<(HouseKind, usize, Numbers)> = Vec::new();
    let lines =
        [(HouseKind::Row, rows(side)), (HouseKind::Column, columns(side)), (HouseKind::Diagonal, diagonals(side))];
    for (kind, lines) in lines {
        for (place, line) in lines.iter().enumerate() {
            if let Some(at) = rest.iter().position(|cells| cells == line) {
                kinds.push((kind, place, rest.remove(at)));
            }
        }
    }

    let (mut tiling, mut extras): (Vec<Numbers>, Vec<Numbers>) = (Vec::new(), Vec::new());
    for cells in rest {
        let overlaps = tiling.iter().flatten().any(|cell| cells.contains(cell));
        if overlaps { extras.push(cells) } else { tiling.push(cells) }
    }
    if tiling.len() < side {
        extras.splice(0..0, tiling.drain(..));
    }
    tiling.sort();
    let tile = if tiling == boxes(side) { HouseKind::Box } else { HouseKind::Region };
    for (kind, houses) in [(tile, tiling), (HouseKind::Extra, extras)] {
        kinds.extend(houses.into_iter().enumerate().map(|(place, cells)| (kind, place, cells)));
    }

    kinds.sort();
    let named = kinds.into_iter().enumerate().map(|(index, (kind, place, cells))| Classified {
        house: House { index: index as u8, kind, number: place as u8 + 1 },
        cells,
    });
    named.collect()
}
