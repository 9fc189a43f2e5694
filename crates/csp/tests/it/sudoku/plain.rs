//! A solver and a checker too simple to be wrong, and random grids to try them on.

use csp::sudoku::{Cell, Digit, Grid};
use search_support::random::Rng;

pub fn sees(a: Cell, b: Cell) -> bool {
    let block = |cell: Cell| ((cell.row() - 1) / 3, (cell.column() - 1) / 3);
    a != b && (a.row() == b.row() || a.column() == b.column() || block(a) == block(b))
}

pub fn solves(solution: &Grid, puzzle: &Grid) -> bool {
    let is_alone = |a: Cell| Cell::all().all(|b| !sees(a, b) || solution.get(a) != solution.get(b));
    Cell::all().all(|cell| solution.get(cell).is_some() && is_alone(cell))
        && puzzle.iter().all(|clue| solution.get(clue.cell) == Some(clue.digit))
}

/// Every solution, by trying each digit in the cell that admits the fewest.
pub fn solutions(grid: &Grid) -> Vec<Grid> {
    let with = |cell, digit| {
        let mut next = *grid;
        next.set(cell, Some(digit)).ok().map(|()| next)
    };
    let choices = |cell| Digit::all().filter_map(|digit| with(cell, digit)).collect::<Vec<_>>();
    let fewest = Cell::all().filter(|&cell| grid.get(cell).is_none()).map(choices).min_by_key(Vec::len);
    fewest.map_or(vec![*grid], |grids| grids.iter().flat_map(solutions).collect())
}

/// `clues` cells of a random finished grid; then `changes` more digits that may belong to no solution.
pub fn random_grid(seed: u64, clues: usize, changes: usize) -> Grid {
    let mut rng = Rng::new(seed);
    let mut cells: Vec<_> = Cell::all().collect();
    rng.shuffle(&mut cells);
    let mut start = Grid::default();
    cells.iter().zip(Digit::all()).take(5).for_each(|(&cell, digit)| start.set(cell, Some(digit)).unwrap());
    let csp::sudoku::Verdict::Multiple(mut grid, _) = csp::sudoku::solve(start) else { panic!("{start}") };
    rng.shuffle(&mut cells);
    cells[clues..].iter().for_each(|&cell| grid.set(cell, None).unwrap());
    for &cell in cells.iter().rev().take(changes) {
        grid.set(cell, Digit::new(rng.index(9) as u8 + 1)).ok();
    }
    grid
}
