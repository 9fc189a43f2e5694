//! Deals puzzles of each difficulty as JSON Lines, then reads the lines back and checks their answers.

use exprsearch::{Budget, Difficulty, Generator, Rules, Task};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    // Four numbers below 10, with whole values only, for young players.
    let rules = Rules::twenty_four().with_fractions(false).with_negatives(false);
    let generator =
        Generator::twenty_four().with_rules(rules.clone()).with_numbers(1..=9)?.with_targets(10..=30)?.with_seed(1);

    let mut lines = Vec::new();
    for level in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
        for task in generator.clone().with_difficulty(level).tasks_with(&Budget::default()).take(2) {
            lines.push(task?.to_json());
        }
    }

    for line in &lines {
        let task = Task::from_json(line, &rules)?;
        task.puzzle().check(task.answer().ok_or("the line has no answer")?, task.target())?;
        println!("{line}");
    }
    Ok(())
}
