//! Gives hints to a player who has made a mistake, until the puzzle is solved.

use csp::sudoku::{Cell, Digit, Game, Grid, Hint};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle: Grid = "37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28".parse()?;
    let mut game = Game::new(puzzle)?;

    // This clashes with nothing, but it is not the solution's digit.
    game.enter(Cell::new(1, 3).ok_or("off the grid")?, Digit::new(4))?;

    while let Some(hint) = game.hint() {
        println!("{hint}");
        match hint {
            Hint::WrongEntry(entry) => game.enter(entry.cell, None)?,
            Hint::WronglyErased(candidate) => game.restore(candidate),
            Hint::Step(step) => game.apply(&step),
            _ => break,
        }
    }
    println!("{:#}", game.candidates().grid());
    Ok(())
}
