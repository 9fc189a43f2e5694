//! Digits that a few cells must hold between them.

use super::finder::{Finder, Flow, Subset, cell_subsets, subsets_of_size};
use crate::sudoku::model::cell::Digit;
use crate::sudoku::model::house::House;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::sets::{Cells, Digits};

pub fn pointing(finder: &mut Finder) -> Flow {
    locked(finder, true)
}

pub fn claiming(finder: &mut Finder) -> Flow {
    locked(finder, false)
}

/// A digit's places in a box that lie in one line, or else its places in a line that lie in one box.
fn locked(finder: &mut Finder, from_box: bool) -> Flow {
    for house in House::all().filter(|house| house.is_box() == from_box) {
        for digit in Digit::all() {
            let places = house.cells() & finder.marks[digit];
            for other in House::around(places).filter(|other| other.is_box() != from_box) {
                let why = || format!("In {house}, the {digit} can only be in {}, within {other}", places.either());
                finder.remove(Marks::of(digit, places), Marks::of(digit, other.cells() - places), why)?;
            }
        }
    }
    Ok(())
}

/// `size` cells with `size` candidates between them use those up.
pub fn naked(finder: &mut Finder, size: usize) -> Flow {
    let by_cell = finder.digits();
    let small: Cells = finder.candidates.open.iter().filter(|cell| by_cell[cell.index()].len() <= size).collect();
    for house in House::all() {
        for Subset { cells, digits } in cell_subsets(house.cells() & small, &by_cell) {
            if cells.len() == size && digits.len() == size {
                let why = || format!("In {house}, {cells} have only {digits} between them and use them all");
                finder.remove(Marks::of(digits, cells), Marks::of(digits, cells.common_peers()), why)?;
            }
        }
    }
    Ok(())
}

/// `size` digits with `size` places between them fill those cells.
pub fn hidden(finder: &mut Finder, size: usize) -> Flow {
    let marks = finder.marks;
    for house in House::all() {
        let places = |digit| marks[digit] & house.cells();
        let scarce: Digits = Digit::all().filter(|&digit| (1..=size).contains(&places(digit).len())).collect();
        for digits in subsets_of_size(scarce.0, size).map(Digits) {
            let cells = digits.iter().fold(Cells::NONE, |cells, digit| cells | places(digit));
            if cells.len() == size {
                let why = || format!("In {house}, the digits {digits} fit only in {cells} and fill them all");
                finder.remove(Marks::of(digits, cells), Marks::of(Digits::ALL - digits, cells), why)?;
            }
        }
    }
    Ok(())
}

/// A pivot with x, y and z sees a wing with x and z, and one with y and z. One of the three is z.
pub fn xyz_wing(finder: &mut Finder) -> Flow {
    let by_cell = finder.digits();
    for pivot in finder.candidates.open.iter().filter(|cell| by_cell[cell.index()].len() == 3) {
        let digits = by_cell[pivot.index()];
        let wings = pivot.peers().iter().map(|cell| (cell, by_cell[cell.index()]));
        let wings = wings.filter(|(_, pair)| pair.len() == 2 && pair.is_within(digits));
        for (a, in_a) in wings.clone() {
            for (b, in_b) in wings.clone().filter(|&(b, _)| a < b) {
                let Some(shared) = (in_a & in_b).sole() else { continue };
                let cells = Cells::from_iter([pivot, a, b]);
                let [x, y] = [in_a, in_b].map(|pair| pair - shared.into());
                let why = || {
                    format!(
                        "If {pivot} is {x} then {a} is {shared}, if it is {y} then {b} is {shared}, \
                         and otherwise it is {shared} itself"
                    )
                };
                finder.remove(Marks::of(digits, cells), Marks::of(shared, cells.common_peers()), why)?;
            }
        }
    }
    Ok(())
}
