//! Plays a game in text, and saves and restores it when the player asks.

use adventure::{Event, Game, World};
use std::error::Error;

const SHED: &str = r#"
format = 1
title = "The Shed"
start = "garden"
objective = "Fetch the spade."

rooms.garden.exits.north = { to = "shed", door = "door" }
rooms.shed.exits.south = { to = "garden", door = "door" }
doors.door.key = "key"
objects.key = { name = "rusty key", location = "garden" }
objects.spade.location = "shed"
endings = [{ outcome = "win", when.holding = "spade" }]
"#;

/// For a real player, read `std::io::stdin().lines()` in place of these.
const TYPED: [&str; 7] = ["north", "take the key", "save", "drop it", "restore", "hint", "open door, n, get spade"];

fn main() -> Result<(), Box<dyn Error>> {
    let world: World = SHED.parse()?;
    let mut game = Game::new(&world);
    let mut saved = game.state().save();
    println!("{}", world.render(&game.introduction()));

    for line in TYPED {
        let mut events = game.command(line);
        match events.last() {
            Some(Event::SaveRequested(_)) => saved = game.state().save(),
            Some(Event::RestoreRequested(_)) => events.extend(game.restore(&saved)?),
            Some(Event::Quit) => break,
            _ => {}
        }
        println!("\n> {line}\n{}", world.render(&events));
    }
    Ok(())
}
