//! Marks typed answers to one puzzle, says what is wrong with each, and notices a solution that was given before.

use exprsearch::{CheckError, Equivalence, Expr, Number, Puzzle, Rules};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let puzzle = Puzzle::new(Rules::twenty_four(), Number::parse_list("1, 2, 3, 4")?);
    let answers = [
        "(1 + 2 + 3) × 4 = 24",
        r"4 \times (3 + 2 + 1)",
        "(1 + 3) * (2 + 4)",
        "4 * 3 * 2 + 1",
        "4 * 6",
        "4 * 3 * 2",
        "(1 + 2",
    ];

    let mut accepted: Vec<Expr> = Vec::new();
    for answer in answers {
        let verdict = match puzzle.check(answer, 24) {
            Ok(expr) if accepted.iter().any(|earlier| earlier.is_same_solution(&expr, Equivalence::Formula)) => {
                "right, but given before".to_owned()
            }
            Ok(expr) => {
                accepted.push(expr);
                "right".to_owned()
            }
            Err(CheckError::WrongValue { reached, .. }) => format!("within the rules, but it makes {reached}"),
            Err(fault) => format!("wrong: {fault}"),
        };
        println!("{answer:<24}{verdict}");
    }
    Ok(())
}
