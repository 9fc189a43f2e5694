//! Cells that can be filled at once.

use super::finder::{Finder, Flow};
use crate::sudoku::model::cell::Digit;
use crate::sudoku::model::house::House;
use crate::sudoku::model::rating::Rating;

/// A hidden single is harder to see in a line than in a box.
const HIDDEN_IN_LINE: Rating = Rating(15);

pub fn full_house(finder: &mut Finder) -> Flow {
    for house in House::all() {
        if let Some(cell) = (house.cells() & finder.candidates.open).sole()
            && let Some(digit) = finder.marks.digits(cell).sole()
        {
            let why = || format!("Only one cell of {house} is open and only {digit} is missing");
            finder.place(digit.at(cell).into(), digit.at(cell), why)?;
        }
    }
    Ok(())
}

pub fn hidden(finder: &mut Finder) -> Flow {
    for house in House::all() {
        if !house.is_box() {
            finder.rating = HIDDEN_IN_LINE;
        }
        for digit in Digit::all() {
            if let Some(cell) = (house.cells() & finder.marks[digit]).sole() {
                let why = || format!("In {house} there is only one place for {digit}");
                finder.place(digit.at(cell).into(), digit.at(cell), why)?;
            }
        }
    }
    Ok(())
}

pub fn naked(finder: &mut Finder) -> Flow {
    for cell in finder.candidates.open.iter() {
        if let Some(digit) = finder.marks.digits(cell).sole() {
            finder.place(digit.at(cell).into(), digit.at(cell), || format!("Only one candidate is left in {cell}"))?;
        }
    }
    Ok(())
}
