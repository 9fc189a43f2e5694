//! Plays by moves, without text: an agent that always goes to the state that it has seen least.

use adventure::{State, World};
use std::collections::HashMap;
use std::error::Error;

const ATTIC: &str = r#"
format = 1
title = "The Attic"
start = "hall"

rooms.hall.exits.up = "attic"
rooms.attic = { dark = true, exits.down = "hall" }
objects.candle = { location = "hall", light = true }
objects.letter.location = "attic"
endings = [{ outcome = "win", when = { at = "hall", holding = "letter" } }]
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let world: World = ATTIC.parse()?;
    let mut state = world.start();
    let mut visits: HashMap<State, u32> = HashMap::new();

    while state.ending().is_none() {
        *visits.entry(state.clone()).or_default() += 1;
        let mut options = Vec::new();
        for action in state.moves() {
            let mut next = state.clone();
            next.play(action)?;
            options.push((action, next));
        }
        let least_seen = options.into_iter().min_by_key(|(_, next)| visits.get(next).copied().unwrap_or(0));
        let (action, next) = least_seen.ok_or("no move is left")?;
        println!("{}", world.spell(action).ok_or("the move is of another world")?);
        state = next;
    }
    println!("Won. The best play takes {} moves.", world.walkthrough().into_result()?.moves().len());
    Ok(())
}
