//! Four Fours, and the same puzzle for other digits.

mod common;

use clap::{Parser, value_parser};
use common::output::note;
use common::{Limits, Status};
use exprsearch::{Budget, Outcome, Puzzle, Rules, StopReason, fewest_copies_with};
use std::process::ExitCode;
use std::time::Instant;

/// With more copies than this, weighing every solution takes too long, and the first is shown.
const MOST_COPIES_FOR_SIMPLEST: u8 = 4;

/// Makes numbers from copies of one digit, with + - * / ^ ! sqrt() 44 .4 4.4 and .(4) for 4/9
#[derive(Parser)]
#[command(after_help = "Examples:
  fours --to 112
  fours --digit 9 --count 3 --target 20
  fours --fewest --target 113")]
struct Cli {
    /// The digit
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(0..=9))]
    digit: u8,
    /// How many copies of it each expression uses
    #[arg(long, default_value_t = 4, value_parser = value_parser!(u8).range(1..=64))]
    count: u8,
    /// Use as few copies as possible
    #[arg(long, conflicts_with = "count")]
    fewest: bool,
    /// List every number from 0 to this
    #[arg(long, default_value_t = 100, conflicts_with = "target")]
    to: u32,
    /// Make this number alone
    #[arg(long, allow_negative_numbers = true)]
    target: Option<i64>,
    /// Other rules, such as 'fours negate' or '+-*/ concat'
    #[arg(long, default_value = "fours", allow_hyphen_values = true, value_name = "WORDS")]
    rules: Rules,
    #[command(flatten)]
    limits: Limits,
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let (budget, start) = (cli.limits.budget(), Instant::now());
    let mut solver = Puzzle::new(cli.rules.clone(), vec![cli.digit; cli.count.into()]).solver();
    common::run(|out| {
        let (mut stopped, mut missed) = (None, false);
        for target in cli.target.map_or(0..=cli.to.into(), |target| target..=target) {
            let left = budget.time_limit().map(|limit| limit.saturating_sub(start.elapsed()));
            let budget = left.into_iter().fold(budget.clone(), Budget::with_time_limit);
            let outcome = if cli.fewest {
                fewest_copies_with(cli.rules.clone(), cli.digit, target, &budget)
                    .map(|(_, expr)| expr)
                    .map_partial(|_| None)
            } else if cli.count <= MOST_COPIES_FOR_SIMPLEST {
                solver.simplest_with(target, &budget)
            } else {
                solver.solve_with(target, &budget).map_partial(|()| None)
            };
            if let Outcome::Found(expr) | Outcome::Stopped { partial: Some(expr), .. } = &outcome {
                writeln!(out, "{target} = {expr}")?;
                continue;
            }
            writeln!(out, "{target}: not found")?;
            (missed, stopped) = (true, outcome.stop_reason().or(stopped));
            if stopped.is_some_and(|reason| reason != StopReason::SizeBound) {
                break;
            }
        }
        if stopped == Some(StopReason::SizeBound) {
            note!("not found within bounds: values too long or irrational were left out, so a miss is no proof");
            return Ok(Status::Stopped);
        }
        Ok(stopped.map_or(Status::of(!missed || cli.target.is_none()), Status::stopped))
    })
}
