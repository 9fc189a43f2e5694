//! Solves some hands of the card game 24: the simplest solution with its working, and then all the others.

use exprsearch::{Budget, Equivalence, Outcome, Puzzle, Rules};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let budget = Budget::default();
    for cards in [[1, 2, 3, 4], [3, 3, 8, 8], [1, 1, 1, 1]] {
        let hand = Puzzle::new(Rules::twenty_four(), cards);
        let simplest = match hand.simplest_with(24, &budget) {
            Outcome::Found(simplest) => simplest,
            Outcome::Impossible => {
                println!("{cards:?} cannot make 24");
                continue;
            }
            Outcome::Stopped { reason, .. } => return Err(reason.into()),
        };
        println!("{cards:?}: {simplest}");
        for step in simplest.steps()? {
            println!("    {step}");
        }

        for solution in hand.solutions_with(24, Equivalence::Coarse, &budget) {
            let solution = solution?;
            if !solution.is_same_solution(&simplest, Equivalence::Coarse) {
                println!("    or {solution}");
            }
        }
    }
    Ok(())
}
