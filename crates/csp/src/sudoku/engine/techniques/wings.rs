//! Wings: a few cells, of which one must hold some digit.

use super::finder::{Finder, Flow, Subset, cell_subsets};
use crate::sudoku::model::cell::Candidate;
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::sets::Digits;

/// A pivot with x, y and z sees a wing with x and z, and one with y and z. One of the three is z.
pub fn xyz<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    let layout = finder.layout;
    let by_cell = finder.digits();
    for pivot in finder.position.open.iter().filter(|cell| by_cell[cell.index()].len() == 3) {
        let digits = by_cell[pivot.index()];
        let wings = layout.peers(pivot).iter().map(|cell| (cell, by_cell[cell.index()]));
        let wings = wings.filter(|(_, pair)| pair.len() == 2 && pair.is_within(digits));
        for (a, in_a) in wings.clone() {
            for (b, in_b) in wings.clone().filter(|&(b, _)| a < b) {
                let Some(shared) = (in_a & in_b).sole() else { continue };
                let cells = C::from_iter([pivot, a, b]);
                let [x, y] = [in_a, in_b].map(|pair| pair - shared.into());
                let why = || {
                    format!(
                        "If {pivot} is {x} then {a} is {shared}, if it is {y} then {b} is {shared}, \
                         and otherwise it is {shared} itself"
                    )
                };
                finder.remove(Marks::of(digits, cells), Marks::of(shared, layout.common_peers(cells)), why)?;
            }
        }
    }
    Ok(())
}

/// A wing with x and z, and `size` cells of a house with `size + 1` candidates, in which every x sees the wing.
///
/// Either the wing is z, or it is x and the set uses all its other digits, z among them.
pub fn with_set<C: CellSet>(finder: &mut Finder<C>, size: usize) -> Flow {
    let layout = finder.layout;
    let (by_cell, marks, open) = (finder.digits(), finder.marks, finder.position.open);
    let wings: C = open.iter().filter(|cell| by_cell[cell.index()].len() == 2).collect();
    for house in layout.houses() {
        let subsets = cell_subsets(layout.cells(house) & open, &by_cell, size + 1);
        finder.meter.spend(1 + subsets.len() as u64 / 16)?;
        for set in subsets.into_iter().filter(|set| set.cells.len() == size && set.digits.len() == size + 1) {
            for link in set.digits.iter() {
                let linked = wings & marks[link] & layout.common_peers(set.cells & marks[link]);
                for wing in (linked - set.cells).iter().filter(|wing| by_cell[wing.index()].is_within(set.digits)) {
                    report(finder, set, link.at(wing))?;
                }
            }
        }
    }
    Ok(())
}

fn report<C: CellSet>(
    finder: &mut Finder<C>,
    set: Subset<C>,
    Candidate { cell: wing, digit: link }: Candidate,
) -> Flow {
    let layout = finder.layout;
    let (marks, Subset { cells, digits }) = (finder.marks, set);
    let Some(other) = (marks.digits(wing) - link.into()).sole() else { return Ok(()) };
    let all = cells | C::from(wing);
    // If the wing's other digit is linked as well, no digit can be in these cells twice, and so each is there once.
    let is_doubly_linked = (cells & marks[other]).is_within(layout.peers(wing));
    let certain = if is_doubly_linked { digits } else { Digits::from(other) };
    let mut removed = Marks::<C>::NONE;
    certain.iter().for_each(|digit| removed[digit] = layout.common_peers(all & marks[digit]));
    finder.remove(Marks::of(digits, all), removed, || {
        if is_doubly_linked {
            format!("No digit can be twice in {all}, which have only {digits} between them and use them all")
        } else {
            let otherwise = format!("{cells} use all their other digits, {other} among them");
            format!("Either {wing} is {other}, or it is {link} and then {otherwise}")
        }
    })
}
