//! Makes a worksheet for a class, from easy puzzles to hard ones. Save the output as HTML, and print it from a browser.

use exprsearch::{Budget, Difficulty, Generator, Worksheet};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let generator = Generator::twenty_four().with_numbers(1..=9)?.with_distinct(true).with_seed(5);
    let mut tasks = Vec::new();
    for difficulty in [Difficulty::Easy, Difficulty::Hard] {
        for task in generator.clone().with_difficulty(difficulty).tasks_with(&Budget::default()).take(6) {
            tasks.push(task?);
        }
    }
    print!("{}", Worksheet::new(tasks).with_title("Make 24").to_html());
    Ok(())
}
