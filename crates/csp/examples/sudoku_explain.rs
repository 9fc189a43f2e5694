//! Solves a puzzle as a person would, and grades it by its hardest step.

use csp::Budget;
use csp::sudoku::{self, Explainer, Grid, Technique};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle: Grid = "37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28".parse()?;

    let path = sudoku::explain(puzzle).into_result()?;
    for (number, step) in (1..).zip(path.steps()) {
        println!("{number}. {step}");
    }
    let rating = path.rating().ok_or("the puzzle has several solutions")?;
    println!("It is {}, with a rating of {rating}.", rating.difficulty());

    let singles = Explainer::new().with_techniques(&[Technique::HiddenSingle, Technique::NakedSingle]);
    let stuck = singles.explain_with(puzzle, &Budget::default()).into_result()?;
    println!("Singles alone get this far:\n{}", stuck.end());
    Ok(())
}
