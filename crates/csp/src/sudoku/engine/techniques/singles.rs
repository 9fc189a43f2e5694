//! Cells that can be filled at once.

use super::finder::{Finder, Flow};
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::technique::HIDDEN_SINGLE_IN_LINE;

pub fn full_house<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    let layout = finder.layout;
    for house in layout.houses() {
        finder.house = Some(house);
        if let Some(cell) = (layout.cells(house) & finder.position.open).sole()
            && let Some(digit) = finder.marks.digits(cell).sole()
        {
            let why = || format!("Only one cell of {house} is open and only {digit} is missing");
            finder.place(digit.at(cell).into(), digit.at(cell), why)?;
        }
    }
    Ok(())
}

pub fn hidden<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    let layout = finder.layout;
    for house in layout.houses() {
        finder.house = Some(house);
        if !house.is_box() {
            finder.rating = HIDDEN_SINGLE_IN_LINE;
        }
        for digit in layout.digits.iter() {
            if let Some(cell) = (layout.cells(house) & finder.marks[digit]).sole() {
                let why = || format!("In {house} there is only one place for {digit}");
                finder.place(digit.at(cell).into(), digit.at(cell), why)?;
            }
        }
    }
    Ok(())
}

pub fn naked<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    for cell in finder.position.open.iter() {
        if let Some(digit) = finder.marks.digits(cell).sole() {
            finder.place(digit.at(cell).into(), digit.at(cell), || format!("Only one candidate is left in {cell}"))?;
        }
    }
    Ok(())
}
