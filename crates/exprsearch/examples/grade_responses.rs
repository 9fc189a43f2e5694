//! Turns a language model's responses into rewards, with part of one for a legal answer that comes near.

use exprsearch::{CheckError, Grade, Number, Puzzle, Rules};
use std::error::Error;

const TARGET: i64 = 24;

fn reward(grade: &Grade) -> f64 {
    match grade.fault() {
        None => 1.0,
        Some(CheckError::WrongValue { reached, .. }) => 0.5 / (1.0 + (reached - &Number::from(TARGET)).abs().to_f64()),
        Some(_) => 0.0,
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle = Puzzle::new(Rules::twenty_four(), [4, 4, 6, 8]);
    let responses = [
        r"Twelve times two will do, so \(\boxed{(4+8)(6-4) = 24}\).",
        "4 + 8 = 12 (left: 4 6 12)\n6 - 4 = 2 (left: 2 12)\n2 * 12 = 24 (left: 24)",
        "4 + 8 = 12\n8 - 6 = 2\n12 * 2 = 24",
        "<think>Add them all.</think><answer>4 + 4 + 6 + 8</answer>",
        "<answer>no solution</answer>",
    ];
    for response in responses {
        let grade = puzzle.grade(response, TARGET)?;
        println!("{response}\n  reward {:.2}: {grade}\n  {}\n", reward(&grade), grade.to_json());
    }
    Ok(())
}
