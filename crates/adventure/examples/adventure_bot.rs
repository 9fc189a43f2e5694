//! Serves a game as a bot or a web page does: each request gets a reply and buttons, and only text is kept between them.

use adventure::{Game, World};
use std::error::Error;

const MINT: &str = r#"
format = 2
title = "The Mint"
start = "hall"

rooms.hall.exits.east = { to = "street", when.holding = ["penny1", "penny2"], otherwise = "The toll is twopence." }
rooms.street = {}
objects.penny1 = { name = "penny", plural = "pence", location = "hall" }
objects.penny2 = { name = "penny", plural = "pence", location = "hall" }
endings = [{ outcome = "win", when.at = "street" }]
"#;

/// Answers one request, and gives the text to store until the next.
fn serve(world: &World, stored: &str, line: &str) -> Result<String, Box<dyn Error>> {
    let mut game = Game::resume(world, stored)?;
    println!("> {line}\n{}", game.reply(line));
    for exit in game.state().view().exits() {
        if let Some(why) = game.state().barrier(exit.direction()) {
            println!("({} is barred: {})", world.direction(exit.direction()).unwrap_or_default(), world.render(&why));
        }
    }
    let buttons: Vec<String> = game.offers().iter().map(|offer| format!("[{}]", offer.label())).collect();
    println!("{}\n", buttons.join(" "));
    Ok(game.suspend())
}

fn main() -> Result<(), Box<dyn Error>> {
    let world: World = MINT.parse()?;
    let mut stored = Game::from(world.start_with_seed(7)).suspend();
    for line in ["look", "take", "a penny", "undo", "take two pence", "go east"] {
        stored = serve(&world, &stored, line)?;
    }
    Ok(())
}
