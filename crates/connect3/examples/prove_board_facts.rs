//! Asks which assumptions keep both players from having a line on the bottom row.

use connect3::logic::Formula;
use connect3::{Budget, Colour, Outcome, Rules};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    for width in [5, 6] {
        let rules = Rules::new(width, 4, 3)?;
        let not_both = !(Formula::bottom_line(rules, Colour::White) & Formula::bottom_line(rules, Colour::Black));
        let premises = [
            ("one colour to a square", Formula::one_colour_per_square(rules)),
            ("a well-formed board", Formula::well_formed(rules)),
        ];
        for (name, premise) in premises {
            match premise.counterexample_with(&not_both, &Budget::default()) {
                Outcome::Impossible => println!("{rules}: {name} is enough"),
                Outcome::Found(valuation) => println!("{rules}: {name} allows {valuation}"),
                Outcome::Stopped { reason, .. } => println!("{rules}: undecided, as {reason}"),
            }
        }
    }
    Ok(())
}
