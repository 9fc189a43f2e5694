//! Draws a world's map as SVG, or as Graphviz DOT if the argument is `dot`.

use adventure::World;
use std::error::Error;

const COTTAGE: &str = r#"
format = 1
title = "The Cottage"
start = "lane"

rooms.lane.exits.north = { to = "kitchen", door = "door" }
rooms.kitchen.exits = { south = { to = "lane", door = "door" }, east = "parlour", down = "cellar" }
rooms.parlour.exits.west = "kitchen"
rooms.cellar.dark = true
doors.door = { name = "green door", key = "key" }
objects.key.location = "lane"
creatures.cat.location = "parlour"
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let world: World = COTTAGE.parse()?;
    let wants_dot = std::env::args().nth(1).is_some_and(|format| format == "dot");
    print!("{}", if wants_dot { world.to_dot() } else { world.to_svg() });
    Ok(())
}
