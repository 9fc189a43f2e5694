//! Tests of the public API.

mod absurd;
mod checker;
mod corpus;
mod files;
mod play;
mod random_world;
mod secrets;
mod twin;
mod typing;

use adventure::{Game, World};

const SAMPLE: &str = include_str!("../frozen/world-1.toml");

fn sample() -> World {
    SAMPLE.parse().unwrap()
}

/// The game after these commands, each typed as a line.
fn after(world: &World, commands: &[String]) -> Game {
    let mut game = Game::new(world);
    commands.iter().for_each(|command| _ = game.command(command));
    game
}
