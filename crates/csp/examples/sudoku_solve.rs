//! Reads puzzles in several forms, and says of each whether it has one solution, none or several.

use csp::Budget;
use csp::sudoku::{self, Reader, Verdict};
use std::error::Error;

const FILE: &str = "\
Monday
37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28
Tuesday, with too few clues
-7--9----5-813---7---2-7---1-5---------862---------4-3---4-5---7---293-4----1----
Wednesday, mistyped
37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..2
";

fn main() -> Result<(), Box<dyn Error>> {
    // Any `BufRead` will do, such as a `BufReader<File>`.
    let puzzles =
        Reader::new(FILE.as_bytes()).filter_map(|puzzle| puzzle.inspect_err(|error| println!("{error}")).ok());

    for verdict in sudoku::solve_all_with(puzzles, &Budget::default()) {
        match verdict? {
            Verdict::Unique(solution) => println!("{solution:#}"),
            Verdict::Multiple(one, other) => println!("several solutions, such as\n{one}\n{other}"),
            Verdict::Impossible => println!("no solution"),
        }
    }
    Ok(())
}
