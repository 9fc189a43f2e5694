//! Makes six puzzles as a newspaper would, and prints them as a page of A4 in SVG.

use csp::Budget;
use csp::sudoku::{self, Difficulty, Generator, Symmetry};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let newspaper = Generator::new().with_symmetry(Symmetry::HalfTurn).with_seed(1);

    let mut titled = Vec::new();
    for difficulty in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        for puzzle in newspaper.with_difficulty(difficulty).puzzles_with(&Budget::default()).take(2) {
            let title = format!("No. {} ({difficulty})", titled.len() + 1);
            titled.push((title, puzzle?));
        }
    }
    print!("{}", sudoku::sheet_svg(titled));
    Ok(())
}
