//! Patterns that would give a second solution.
//!
//! Each is reported only once the filled cells are proved to have one solution.

use super::finder::{Finder, Flow, Halt, Subset, cell_subsets};
use crate::sudoku::engine::fast::solve::verdict;
use crate::sudoku::model::cell::{Cell, Digit};
use crate::sudoku::model::house::House;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::sets::{Cells, Digits};
use itertools::Itertools;

/// Ends the technique, with nothing found, unless the filled cells have one solution.
fn require_uniqueness(finder: &mut Finder) -> Flow {
    let is_unique = verdict(&finder.candidates.grid().domains(), finder.meter)?.unique().is_some();
    if is_unique { Ok(()) } else { Err(Halt::Enough) }
}

/// Four open cells in two rows, columns and boxes. If they held only the `pair`, its digits could change places.
struct Rectangle {
    /// Clockwise, so that opposite corners are two apart.
    corners: [Cell; 4],
    cells: Cells,
    pair: Digits,
    /// The corners that have other candidates too.
    roof: Cells,
}

impl Rectangle {
    /// Each rectangle, once from each corner that has only the pair.
    fn all(finder: &Finder) -> Vec<Self> {
        let (by_cell, marks) = (finder.digits(), finder.marks);
        let mut rectangles = Vec::new();
        for first in finder.candidates.open.iter().filter(|cell| by_cell[cell.index()].len() == 2) {
            let pair = by_cell[first.index()];
            let [a, b] = [pair.iter().min(), pair.iter().max()].map(|digit| digit.map_or(Cells::NONE, |d| marks[d]));
            let [row, column, block] = first.houses().map(House::cells);
            let along = |line: Cells| (line & (a | b) & first.peers()).iter();
            for (second, fourth) in along(row).cartesian_product(along(column)) {
                let Some(third) = Cell::new(fourth.row(), second.column()) else { continue };
                let [x, y] = [[first, third], [second, fourth]].map(Cells::from_iter);
                // One diagonal can take one digit, and the other diagonal the other.
                let fits = (x.is_within(a) && y.is_within(b)) || (x.is_within(b) && y.is_within(a));
                let roof = (x | y).iter().filter(|cell| by_cell[cell.index()] != pair).collect();
                let spans_two_boxes = block.contains(second) != block.contains(fourth);
                if fits && spans_two_boxes {
                    rectangles.push(Self { corners: [first, second, third, fourth], cells: x | y, pair, roof });
                }
            }
        }
        rectangles
    }

    /// `how` says what keeps the rectangle from holding only its pair.
    fn remove(&self, finder: &mut Finder, others: Marks, removed: Marks, how: impl FnOnce() -> String) -> Flow {
        if (removed & finder.marks).is_empty() {
            return Ok(());
        }
        require_uniqueness(finder)?;
        let Self { cells, pair, .. } = *self;
        let why = || format!("If {cells} held only {pair}, the puzzle would have a second solution; {}", how());
        finder.remove(Marks::of(pair, cells) | others, removed, why)
    }

    /// Whether, in `house`, the digit has no place outside the rectangle.
    fn confines(&self, marks: &Marks, digit: Digit, house: House) -> bool {
        (marks[digit] & house.cells()).is_within(self.cells)
    }
}

pub fn unique_rectangle(finder: &mut Finder) -> Flow {
    let by_cell = finder.digits();
    for rectangle in Rectangle::all(finder) {
        if rectangle.roof.len() == 1 {
            type_1(finder, &rectangle)?;
            continue;
        }
        types_2_and_5(finder, &rectangle)?;
        if rectangle.roof.len() == 2 {
            for house in House::around(rectangle.roof) {
                type_4(finder, &rectangle, house)?;
                type_3(finder, &rectangle, house, &by_cell)?;
            }
            type_6(finder, &rectangle)?;
        }
    }
    Ok(())
}

/// The one corner with other candidates must take one of them.
fn type_1(finder: &mut Finder, rectangle: &Rectangle) -> Flow {
    let Rectangle { pair, roof, .. } = *rectangle;
    let how = || format!("only {roof} has another candidate, and must take one (type 1)");
    rectangle.remove(finder, Marks::NONE, Marks::of(pair, roof), how)
}

/// The roof has only one other digit, so one of its cells holds that.
fn types_2_and_5(finder: &mut Finder, rectangle: &Rectangle) -> Flow {
    let Rectangle { pair, roof, .. } = *rectangle;
    let Some(extra) = (finder.marks.digits(roof) - pair).sole() else { return Ok(()) };
    let places = roof & finder.marks[extra];
    let kind = if House::around(roof).next().is_some() { 2 } else { 5 };
    let how = || format!("the only way out is {extra} in {} (type {kind})", places.either());
    rectangle.remove(finder, Marks::of(extra, places), Marks::of(extra, places.common_peers()), how)
}

/// The roof's other digits count as one cell, which makes a naked subset with other cells of `house`.
fn type_3(finder: &mut Finder, rectangle: &Rectangle, house: House, by_cell: &[Digits; 81]) -> Flow {
    let Rectangle { pair, roof, .. } = *rectangle;
    let extras = finder.marks.digits(roof) - pair;
    for Subset { cells, digits: held } in cell_subsets((house.cells() & finder.candidates.open) - roof, by_cell) {
        let digits = held | extras;
        if !cells.is_empty() && digits.len() == cells.len() + 1 && !held.meets(pair) {
            let how = || {
                let roof = roof.either();
                format!(
                    "to avoid that, {roof} holds another digit, and together with {cells} uses up {digits} (type 3)"
                )
            };
            let removed = Marks::of(digits, (cells | roof).common_peers());
            rectangle.remove(finder, Marks::of(digits, cells | roof), removed, how)?;
        }
    }
    Ok(())
}

/// In `house`, one digit of the pair must be in the roof, so the other cannot.
fn type_4(finder: &mut Finder, rectangle: &Rectangle, house: House) -> Flow {
    let Rectangle { pair, roof, .. } = *rectangle;
    for digit in pair.iter() {
        if rectangle.confines(&finder.marks, digit, house) {
            let other = pair - digit.into();
            let how = || {
                format!(
                    "in {house}, {digit} must be in {}, and {other} in the other would complete the pattern (type 4)",
                    roof.either()
                )
            };
            rectangle.remove(finder, Marks::NONE, Marks::of(other, roof), how)?;
        }
    }
    Ok(())
}

/// The roof is a diagonal, and one digit of the pair makes an X-Wing on the corners.
fn type_6(finder: &mut Finder, rectangle: &Rectangle) -> Flow {
    let Rectangle { corners, pair, roof, .. } = *rectangle;
    if roof != Cells::from_iter([corners[1], corners[3]]) {
        return Ok(());
    }
    let ([row, column, _], [far_row, far_column, _]) = (corners[0].houses(), corners[2].houses());
    for (digit, [a, b]) in pair.iter().cartesian_product([[row, far_row], [column, far_column]]) {
        if rectangle.confines(&finder.marks, digit, a) && rectangle.confines(&finder.marks, digit, b) {
            let how = || {
                format!(
                    "in {a} and {b}, {digit} lies on a diagonal of the four, and on the one through {roof} it would \
                     complete the pattern (type 6)"
                )
            };
            rectangle.remove(finder, Marks::NONE, Marks::of(digit, roof), how)?;
        }
    }
    Ok(())
}

/// In both lines of the far corner, one digit lies within the rectangle. The other digit there would complete it.
pub fn hidden_rectangle(finder: &mut Finder) -> Flow {
    let marks = finder.marks;
    for rectangle in Rectangle::all(finder) {
        let far = rectangle.corners[2];
        let [row, column, _] = far.houses();
        for digit in rectangle.pair.iter() {
            if rectangle.confines(&marks, digit, row) && rectangle.confines(&marks, digit, column) {
                let other = rectangle.pair - digit.into();
                let how =
                    || format!("{other} in {far} would force that, as {row} and {column} have no {digit} elsewhere");
                rectangle.remove(finder, Marks::NONE, Marks::of(other, far), how)?;
            }
        }
    }
    Ok(())
}

/// A *grave*, in which every cell and every digit of a house has two choices, has no solution or several. So the one
/// candidate that keeps the grid from being one is true.
pub fn bug(finder: &mut Finder) -> Flow {
    let (by_cell, marks) = (finder.digits(), finder.marks);
    let odd: Cells = finder.candidates.open.iter().filter(|cell| by_cell[cell.index()].len() != 2).collect();
    let Some(cell) = odd.sole().filter(|cell| by_cell[cell.index()].len() == 3) else { return Ok(()) };
    for extra in by_cell[cell.index()].iter().map(|digit| digit.at(cell)) {
        let grave = marks - extra.into();
        if House::all().all(|house| Digit::all().all(|digit| matches!((grave[digit] & house.cells()).len(), 0 | 2))) {
            require_uniqueness(finder)?;
            finder.place(extra.into(), extra, || {
                format!(
                    "Without {extra}, every open cell would have two candidates and every missing digit two places \
                     in each house, and such a grid never has just one solution"
                )
            })?;
        }
    }
    Ok(())
}
