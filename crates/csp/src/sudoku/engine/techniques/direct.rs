//! Direct techniques: a pattern that leaves a hidden single at once, so that it is seen without pencil marks.
//!
//! The step places that digit, and erases nothing else.

use super::finder::{Finder, Flow, Subset};
use super::subsets::hidden_subsets;
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::marks::Marks;

pub fn pointing<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    locked(finder, true)
}

pub fn claiming<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    locked(finder, false)
}

/// One house confines a digit to a `crossing` house, and that leaves it one place in another of the first's kind.
fn locked<C: CellSet>(finder: &mut Finder<C>, from_box: bool) -> Flow {
    let layout = finder.layout;
    let marks = finder.marks;
    for house in layout.houses().filter(|house| house.is_box() == from_box) {
        for digit in layout.digits.iter() {
            let places = layout.cells(house) & marks[digit];
            if places.without_first().is_empty() {
                continue;
            }
            for crossing in layout.around(places).filter(|crossing| crossing.is_box() != from_box) {
                let excluded = (layout.cells(crossing) & marks[digit]) - places;
                for target in layout.meeting(excluded).filter(|target| target.kind == house.kind) {
                    let Some(cell) = ((layout.cells(target) & marks[digit]) - excluded).sole() else { continue };
                    finder.house = Some(target);
                    finder.place(Marks::of(digit, places | C::from(cell)), digit.at(cell), || {
                        let pattern = format!("In {house}, the {digit} can only be within {crossing}");
                        format!("{pattern}, which leaves it one place in {target}")
                    })?;
                }
            }
        }
    }
    Ok(())
}

/// A hidden subset fills all but one of another digit's places in its house.
pub fn hidden<C: CellSet>(finder: &mut Finder<C>, size: usize) -> Flow {
    let layout = finder.layout;
    let marks = finder.marks;
    for house in layout.houses() {
        finder.house = Some(house);
        for Subset { cells, digits } in hidden_subsets(layout, &marks, house, size) {
            for digit in (marks.digits(cells) - digits).iter() {
                let Some(cell) = ((layout.cells(house) & marks[digit]) - cells).sole() else { continue };
                finder.place(Marks::of(digits, cells) | Marks::of(digit, C::from(cell)), digit.at(cell), || {
                    format!("In {house}, the digits {digits} fit only in {cells}, which leaves one place for {digit}")
                })?;
            }
        }
    }
    Ok(())
}
