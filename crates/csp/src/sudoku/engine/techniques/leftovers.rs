//! The law of leftovers.
//!
//! Some lines hold each digit as often as the same number of regions do. So the cells that are only in the lines hold
//! the same digits as those that are only in the regions.

use super::finder::{Finder, Flow};
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::house::{House, HouseKind};
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::words::list;
use itertools::Itertools;

pub fn find<C: CellSet>(finder: &mut Finder<C>) -> Flow {
    let layout = finder.layout;
    let regions = layout.of_kind(HouseKind::Region);
    if regions.is_empty() {
        return Ok(());
    }
    let possible = finder.position.possible();
    for lines in layout.runs_of_lines() {
        let in_lines = layout.cells_of(lines.iter().copied());
        let is_mostly_inside = |region: &House| 2 * (layout.cells(*region) & in_lines).len() > layout.side;
        let chosen = regions.iter().copied().filter(is_mostly_inside).collect_vec();
        if chosen.len() != lines.len() {
            continue;
        }
        let in_regions = layout.cells_of(chosen.iter().copied());
        let (innies, outies) = (in_lines - in_regions, in_regions - in_lines);
        let shared = possible.digits(innies) & possible.digits(outies);
        finder.remove(
            Marks::throughout(innies | outies),
            Marks::of(layout.digits - shared, innies | outies),
            || {
                let (lines, regions) = (list(lines, "and"), list(&chosen, "and"));
                format!(
                    "The digits of {lines} are those of {regions}, which gives {innies} the same digits as {outies}"
                )
            },
        )?;
    }
    Ok(())
}
