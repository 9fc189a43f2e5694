//! Counts the positions of a small game ply by ply, and how many of them each player wins.

use connect3::{Budget, Colour, Rules, Tablebase, census_with};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let (rules, budget) = (Rules::new(4, 4, 3)?, Budget::default());
    println!("{rules}\nply  positions      games");
    for (ply, counts) in census_with(rules, rules.area(), &budget)?.into_result()?.iter().enumerate() {
        println!("{ply:3} {:10} {:10}", counts.positions, counts.games);
    }

    let table = Tablebase::build_with(rules, &budget)?.into_result()?;
    for (name, winner) in
        [("White wins", Some(Colour::White)), ("Black wins", Some(Colour::Black)), ("Nobody wins", None)]
    {
        let count = table.positions(Colour::White).filter(|(_, value)| value.winner() == winner).count();
        println!("{name} from {count} positions");
    }
    Ok(())
}
