//! Fills a 6x6 grid with a diagonal and a killer cage, by the general solver.

use csp::Constraint;
use csp::sudoku::SudokuModel;
use std::error::Error;

const SIDE: usize = 6;

fn main() -> Result<(), Box<dyn Error>> {
    let mut sudoku = SudokuModel::new(2, 3)?;
    let cells = sudoku.variables().to_vec();
    let cell = |row: usize, column: usize| cells[row * SIDE + column];

    sudoku.post(Constraint::all_different((0..SIDE).map(|at| cell(at, at))))?;
    sudoku.post((cell(0, 0) + cell(0, 1) + cell(1, 0)).equals(15))?;

    let solution = sudoku.model().solve().into_result()?;
    for row in solution.values(&cells).chunks(SIDE) {
        println!("{row:?}");
    }
    Ok(())
}
