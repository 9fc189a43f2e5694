//! Digits that a few cells must hold between them.

use super::finder::{Finder, Flow, Subset, cell_subsets, subsets_of_size};
use crate::sudoku::model::cell::Digit;
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::house::House;
use crate::sudoku::model::layout::Layout;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::sets::Digits;

pub fn pointing<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    locked(finder, true)
}

pub fn claiming<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    locked(finder, false)
}

/// A digit's places in a box that lie in one line, or else its places in a line that lie in one box.
fn locked<C: CellSet>(finder: &mut Finder<C>, from_box: bool) -> Flow {
    let layout = finder.layout;
    for house in layout.houses().filter(|house| house.is_box() == from_box) {
        for digit in layout.digits.iter() {
            let places = layout.cells(house) & finder.marks[digit];
            for other in layout.around(places).filter(|other| other.is_box() != from_box) {
                let why = || format!("In {house}, the {digit} can only be in {}, within {other}", places.either());
                finder.remove(Marks::of(digit, places), Marks::of(digit, layout.cells(other) - places), why)?;
            }
        }
    }
    Ok(())
}

/// `size` cells with `size` candidates between them use those up.
pub fn naked<C: CellSet>(finder: &mut Finder<C>, size: usize) -> Flow {
    let layout = finder.layout;
    let by_cell = finder.digits();
    let small: C = finder.position.open.iter().filter(|cell| by_cell[cell.index()].len() <= size).collect();
    for house in layout.houses() {
        for Subset { cells, digits } in cell_subsets(layout.cells(house) & small, &by_cell, size) {
            if cells.len() == size && digits.len() == size {
                let why = || format!("In {house}, {cells} have only {digits} between them and use them all");
                finder.remove(Marks::of(digits, cells), Marks::of(digits, layout.common_peers(cells)), why)?;
            }
        }
    }
    Ok(())
}

/// `size` digits with `size` places between them fill those cells.
pub fn hidden<C: CellSet>(finder: &mut Finder<C>, size: usize) -> Flow {
    let layout = finder.layout;
    let marks = finder.marks;
    for house in layout.houses() {
        for Subset { cells, digits } in hidden_subsets(layout, &marks, house, size) {
            let why = || format!("In {house}, the digits {digits} fit only in {cells} and fill them all");
            finder.house = Some(house);
            finder.remove(Marks::of(digits, cells), Marks::of(layout.digits - digits, cells), why)?;
        }
    }
    Ok(())
}

/// Each `size` digits that have `size` places in the house between them.
pub fn hidden_subsets<C: CellSet>(layout: &Layout<C>, marks: &Marks<C>, house: House, size: usize) -> Vec<Subset<C>> {
    let places = |digit: Digit| marks[digit] & layout.cells(house);
    let scarce: Digits = layout.digits.iter().filter(|&digit| (1..=size).contains(&places(digit).len())).collect();
    if scarce.len() < size {
        return Vec::new();
    }
    let subsets = subsets_of_size(scarce.0, size)
        .map(Digits)
        .map(|digits| Subset { cells: digits.iter().fold(C::NONE, |cells, digit| cells | places(digit)), digits });
    subsets.filter(|subset| subset.cells.len() == size).collect()
}
