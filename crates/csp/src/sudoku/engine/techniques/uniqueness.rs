//! Patterns that would give a second solution.
//!
//! Each is reported only once the filled cells are proved to have one solution.

use super::finder::{Finder, Flow, Halt, Subset, cell_subsets, widest_set};
use crate::sudoku::engine::solver::two_solutions;
use crate::sudoku::model::cell::{Cell, Digit};
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::house::House;
use crate::sudoku::model::layout::Layout;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::sets::{ByCell, Digits};
use itertools::Itertools;

/// Ends the technique, with nothing found, unless the filled cells have one solution.
fn require_uniqueness<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    let layout = finder.layout;
    let position = finder.position;
    let is_unique = position.is_unique || {
        let clues_alone = position.filled | Marks::of(layout.digits, position.open);
        two_solutions(layout, &clues_alone, finder.meter)?.len() == 1
    };
    if is_unique { Ok(()) } else { Err(Halt::Enough) }
}

/// Whether the digits of `x` and of `y` can change places: every house and cage has as many cells of each.
///
/// In a classic grid, that is a rectangle in two boxes. A diagonal, a region or a cage may tell the two ways apart.
fn can_swap<C: CellSet>(layout: &Layout<C>, x: C, y: C) -> bool {
    let houses = layout.meeting(x | y).map(|house| layout.cells(house));
    let mut groups = houses.chain(layout.cages.iter().map(|cage| cage.set::<C>()));
    groups.all(|group| (group & x).len() == (group & y).len())
}

/// Four open cells in two rows and columns. If they held only the `pair`, its digits could change places.
struct Rectangle<C: CellSet> {
    /// Clockwise, so that opposite corners are two apart.
    corners: [Cell; 4],
    cells: C,
    pair: Digits,
    /// The corners that have other candidates too.
    roof: C,
}

impl<C: CellSet> Rectangle<C> {
    /// Each rectangle, once from each corner that has only the pair.
    fn all(finder: &Finder<C>) -> Vec<Self> {
        let layout = finder.layout;
        let (by_cell, marks) = (finder.digits(), finder.marks);
        let mut rectangles = Vec::new();
        for first in finder.position.open.iter().filter(|cell| by_cell[cell.index()].len() == 2) {
            let pair = by_cell[first.index()];
            let [a, b] = [pair.iter().min(), pair.iter().max()].map(|digit| digit.map_or(C::NONE, |d| marks[d]));
            let [row, column] = layout.lines(first).map(|house| layout.cells(house));
            let along = |line: C| (line & (a | b) & layout.peers(first)).iter();
            for (second, fourth) in along(row).cartesian_product(along(column)) {
                let third = Cell::at(fourth.coordinates()[0], second.coordinates()[1]);
                let [x, y] = [[first, third], [second, fourth]].map(C::from_iter);
                // One diagonal can take one digit, and the other diagonal the other.
                let fits = (x.is_within(a) && y.is_within(b)) || (x.is_within(b) && y.is_within(a));
                let roof = (x | y).iter().filter(|cell| by_cell[cell.index()] != pair).collect();
                if fits && can_swap(layout, x, y) {
                    rectangles.push(Self { corners: [first, second, third, fourth], cells: x | y, pair, roof });
                }
            }
        }
        rectangles
    }

    /// `how` says what keeps the rectangle from holding only its pair.
    fn remove(
        &self,
        finder: &mut Finder<C>,
        others: Marks<C>,
        removed: Marks<C>,
        how: impl FnOnce() -> String,
    ) -> Flow {
        if (removed & finder.marks).is_empty() {
            return Ok(());
        }
        require_uniqueness(finder)?;
        let Self { cells, pair, .. } = *self;
        let why = || format!("If {cells} held only {pair}, the puzzle would have a second solution; {}", how());
        finder.remove(Marks::of(pair, cells) | others, removed, why)
    }

    /// Whether, in `house`, the digit has no place outside the rectangle.
    fn confines(&self, finder: &Finder<C>, digit: Digit, house: House) -> bool {
        (finder.marks[digit] & finder.layout.cells(house)).is_within(self.cells)
    }
}

pub fn unique_rectangle<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    let layout = finder.layout;
    let by_cell = finder.digits();
    for rectangle in Rectangle::all(finder) {
        if rectangle.roof.len() == 1 {
            type_1(finder, &rectangle)?;
            continue;
        }
        types_2_and_5(finder, &rectangle)?;
        if rectangle.roof.len() == 2 {
            for house in layout.around(rectangle.roof) {
                type_4(finder, &rectangle, house)?;
                type_3(finder, &rectangle, house, &by_cell)?;
            }
            type_6(finder, &rectangle)?;
        }
    }
    Ok(())
}

/// The one corner with other candidates must take one of them.
fn type_1<C: CellSet>(finder: &mut Finder<C>, rectangle: &Rectangle<C>) -> Flow {
    let Rectangle { pair, roof, .. } = *rectangle;
    let how = || format!("only {roof} has another candidate, and must take one (type 1)");
    rectangle.remove(finder, Marks::NONE, Marks::of(pair, roof), how)
}

/// The roof has only one other digit, so one of its cells holds that.
fn types_2_and_5<C: CellSet>(finder: &mut Finder<C>, rectangle: &Rectangle<C>) -> Flow {
    let layout = finder.layout;
    let Rectangle { pair, roof, .. } = *rectangle;
    let Some(extra) = (finder.marks.digits(roof) - pair).sole() else { return Ok(()) };
    let places = roof & finder.marks[extra];
    let kind = if layout.around(roof).next().is_some() { 2 } else { 5 };
    let how = || format!("the only way out is {extra} in {} (type {kind})", places.either());
    rectangle.remove(finder, Marks::of(extra, places), Marks::of(extra, layout.common_peers(places)), how)
}

/// The roof's other digits count as one cell, which makes a naked subset with other cells of `house`.
fn type_3<C: CellSet>(finder: &mut Finder<C>, rectangle: &Rectangle<C>, house: House, by_cell: &ByCell) -> Flow {
    let layout = finder.layout;
    let Rectangle { pair, roof, .. } = *rectangle;
    let extras = finder.marks.digits(roof) - pair;
    for Subset { cells, digits: held } in
        cell_subsets((layout.cells(house) & finder.position.open) - roof, by_cell, widest_set(layout.side))
    {
        let digits = held | extras;
        if !cells.is_empty() && digits.len() == cells.len() + 1 && !held.meets(pair) {
            let how = || {
                let roof = roof.either();
                format!(
                    "to avoid that, {roof} holds another digit, and together with {cells} uses up {digits} (type 3)"
                )
            };
            let removed = Marks::of(digits, layout.common_peers(cells | roof));
            rectangle.remove(finder, Marks::of(digits, cells | roof), removed, how)?;
        }
    }
    Ok(())
}

/// In `house`, one digit of the pair must be in the roof, so the other cannot.
fn type_4<C: CellSet>(finder: &mut Finder<C>, rectangle: &Rectangle<C>, house: House) -> Flow {
    let Rectangle { pair, roof, .. } = *rectangle;
    for digit in pair.iter() {
        if rectangle.confines(finder, digit, house) {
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
fn type_6<C: CellSet>(finder: &mut Finder<C>, rectangle: &Rectangle<C>) -> Flow {
    let layout = finder.layout;
    let Rectangle { corners, pair, roof, .. } = *rectangle;
    if roof != C::from_iter([corners[1], corners[3]]) {
        return Ok(());
    }
    let ([row, column], [far_row, far_column]) = (layout.lines(corners[0]), layout.lines(corners[2]));
    for (digit, [a, b]) in pair.iter().cartesian_product([[row, far_row], [column, far_column]]) {
        if rectangle.confines(finder, digit, a) && rectangle.confines(finder, digit, b) {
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
pub fn hidden_rectangle<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    let layout = finder.layout;
    for rectangle in Rectangle::all(finder) {
        let far = rectangle.corners[2];
        let [row, column] = layout.lines(far);
        for digit in rectangle.pair.iter() {
            if rectangle.confines(finder, digit, row) && rectangle.confines(finder, digit, column) {
                let other = rectangle.pair - digit.into();
                let how =
                    || format!("{other} in {far} would force that, as {row} and {column} have no {digit} elsewhere");
                rectangle.remove(finder, Marks::NONE, Marks::of(other, C::from(far)), how)?;
            }
        }
    }
    Ok(())
}

/// A *grave*, in which every cell and every digit of a house has two choices, has no solution or several. So the one
/// candidate that keeps the grid from being one is true.
pub fn bug<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    let layout = finder.layout;
    // The other way through a grave need not make the sums of cages.
    if !layout.cages.is_empty() {
        return Ok(());
    }
    let (by_cell, marks) = (finder.digits(), finder.marks);
    let odd: C = finder.position.open.iter().filter(|cell| by_cell[cell.index()].len() != 2).collect();
    let Some(cell) = odd.sole().filter(|cell| by_cell[cell.index()].len() == 3) else { return Ok(()) };
    for extra in by_cell[cell.index()].iter().map(|digit| digit.at(cell)) {
        let grave = marks - extra.into();
        if layout
            .houses()
            .all(|house| layout.digits.iter().all(|digit| matches!((grave[digit] & layout.cells(house)).len(), 0 | 2)))
        {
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
