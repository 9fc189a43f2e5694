//! Plays Countdown's numbers round against the clock, and counts the targets that the tiles can make.

use exprsearch::{Budget, Number, Outcome, Puzzle, Rules};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let game = Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6]);
    let clock = Budget::default().with_time_limit(std::time::Duration::from_secs(30));

    // One solver keeps its tables from round to round.
    let mut solver = game.solver();
    for target in [952, 340].map(Number::from) {
        let best = match solver.nearest_with(&target, &clock) {
            // When time is up, a contestant declares the best so far.
            Outcome::Stopped { partial: Some(best), .. } => best,
            outcome => outcome.into_result()?,
        };
        let value = best.value()?;
        println!("{target}: {best} = {value}, {} away", (&value - &target).abs());
    }

    let answers = game.solve_range_with(100..=999, &clock).into_result()?;
    println!("these tiles make {} of the 900 targets", answers.len());
    Ok(())
}
