//! A small game about getting the spam.

mod common;
mod console;

use adventure::World;
use clap::Parser;
use std::process::ExitCode;

/// A small text adventure about getting the spam. Type `help` in the game for its commands
#[derive(Parser)]
struct Cli {}

fn main() -> ExitCode {
    Cli::parse();
    common::run(|out| console::play(include_str!("data/spamventure/world.toml").parse::<World>()?.start(), out))
}
