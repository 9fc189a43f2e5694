//! Solves, checks and generates 24 and Countdown puzzles.

#[path = "../common/mod.rs"]
mod common;

mod check;
mod countdown;
mod generate;
mod options;
mod solve;

use clap::{Parser, Subcommand};
use common::Limits;
use std::process::ExitCode;

/// Solves, checks and generates arithmetic puzzles, exactly
#[derive(Parser)]
#[command(after_help = "Examples:
  numbers solve 3 3 8 8
  numbers solve --all --target 10 1 2 3 4
  numbers check --target 24 --numbers 3,3,8,8 '8/(3-8/3)'
  numbers countdown --target 952 25 50 75 100 3 6
  numbers generate --count 100 --difficulty hard | numbers check --batch - --json
  numbers worksheet --count 24 --range 1..9 -o sheet.html")]
struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Subcommand)]
enum Command {
    /// Make the target from the numbers
    Solve(solve::Solve),
    /// List every value that the numbers make
    Values(solve::Values),
    /// Say whether an answer is right, and if not, why
    Check(check::Check),
    /// Come nearest to a target under Countdown's rules
    Countdown(countdown::Countdown),
    /// Deal puzzles, with answers, as JSON Lines
    Generate(generate::Generate),
    /// Deal puzzles onto pages to print, with an answer key, as HTML
    Worksheet(generate::Sheet),
}

fn main() -> ExitCode {
    let Cli { command, limits } = Cli::parse();
    let budget = limits.budget();
    common::run(|out| match command {
        Command::Solve(command) => command.run(&budget, out),
        Command::Values(command) => command.run(&budget, out),
        Command::Check(command) => command.run(&budget, out),
        Command::Countdown(command) => command.run(&budget, out),
        Command::Generate(command) => command.run(&budget, out),
        Command::Worksheet(command) => command.run(&budget, out),
    })
}
