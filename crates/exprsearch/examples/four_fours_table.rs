//! Makes the numbers up to 20 from four 4s, and finds how few 4s some others need.

use exprsearch::{Budget, Puzzle, Rules, fewest_copies_with};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let budget = Budget::default();

    // `exprsearch::fours` answers for one target. For many, a solver saves filling its tables again.
    let mut solver = Puzzle::new(Rules::four_fours(), [4; 4]).solver();
    for target in 0..=20 {
        let expr = solver.simplest_with(target, &budget).into_result()?;
        println!("{target:>3} = {expr}");
    }

    for target in [24, 19, 113] {
        let (copies, expr) = fewest_copies_with(Rules::four_fours(), 4, target, &budget).into_result()?;
        println!("{target:>3} = {expr}, with {copies} of them");
    }
    Ok(())
}
