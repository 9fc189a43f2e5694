//! Reads a file of positions in several notations, and says who wins each.

use connect3::{Budget, PositionReader, PositionSplitter, Rules, Solver};
use std::error::Error;

const FILE: &str = "
3 3 2
[[0,0,0,0,0], [0,0,0,0,0], [0,0,0,0,0], [0,1,2,0,0]]

. . . . .
. . . . .
. O . . .
. X X . O
";

fn main() -> Result<(), Box<dyn Error>> {
    let rules = Rules::default();
    let mut splitter = PositionSplitter::new(rules);
    let mut texts = Vec::new();
    for (number, line) in (1..).zip(FILE.lines()) {
        texts.extend(splitter.push(number, line));
    }
    texts.extend(splitter.finish());

    let (reader, mut solver) = (PositionReader::new(rules), Solver::new());
    for text in texts {
        let position = reader.read(&text.text)?;
        // This fails for a board that no game leads to.
        let game = position.reach().into_result()?;
        let value = solver.solve_with(&game, &Budget::default())?.into_result()?;
        println!("{}: {value}", position.label());
        for assumption in position.assumptions() {
            println!("  assumed: {assumption:?}");
        }
    }
    Ok(())
}
