//! Tests of the public API.

mod absurd;
mod checker;
mod corpus;
mod dead_ends;
mod embedding;
mod files;
mod follow;
mod identical;
mod language;
mod language_mistakes;
mod play;
mod random_world;
mod scott_adams;
mod scott_adams_traces;
mod secrets;
mod twin;
mod typing;
mod usual_verbs;

use adventure::{Game, World};

const SAMPLE: &str = include_str!("../frozen/world-1.toml");

fn sample() -> World {
    SAMPLE.parse().unwrap()
}

/// A world that starts in the room `hall`.
fn world_of(body: &str) -> World {
    format!("format = 2\ntitle = 'T'\nstart = 'hall'\n{body}").parse().unwrap()
}

/// Types each line, and checks its whole reply.
#[track_caller]
fn converse(game: &mut Game, script: &[(&str, &str)]) {
    for (line, reply) in script {
        assert_eq!(game.reply(line), *reply, "> {line}");
    }
}

/// The game after these commands, each typed as a line.
fn after(world: &World, commands: &[String]) -> Game {
    let mut game = Game::new(world);
    commands.iter().for_each(|command| _ = game.command(command));
    game
}
