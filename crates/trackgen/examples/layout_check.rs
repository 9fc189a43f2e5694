//! Checks a figure of eight that is given as building steps.

use std::error::Error;
use trackgen::layout::{Catalogue, Floor, Layout};

const STEPS: &str = "
    6 x E left,  D, A1, A3   # one lobe, and across the middle
    6 x E right, D, A1, A3   # the other, and back
";

fn main() -> Result<(), Box<dyn Error>> {
    let layout = Layout::from_steps(&Catalogue::brio(), STEPS)?;

    println!("With rigid joints it misses by {}.", layout.gap());
    if layout.is_closed() {
        println!("It closes, and no joint gives more than {}.", layout.strain());
    }
    for [a, b] in layout.open_joints() {
        println!("End {a} does not reach end {b}.");
    }
    for end in layout.loose_ends() {
        println!("End {end} is loose.");
    }
    // The steps number their pieces from 1.
    for [a, b] in layout.collisions() {
        println!("Piece {} runs into piece {}.", a + 1, b + 1);
    }

    let table = Floor::new(1200, 600);
    match layout.turned_to_fit(table) {
        Some(turned) => println!("Turned to cover {} mm, it fits a table of {table}.", turned.floor()),
        None => println!("However it is turned, it does not fit a table of {table}."),
    }
    Ok(())
}
