//! `generate`.

use crate::common::Status;
use crate::common::output::note;
use crate::options::RuleFlags;
use anyhow::Result;
use clap::{Args, ValueEnum};
use exprsearch::{Budget, Difficulty, Generator, Rules, StopReason};
use std::io::Write;
use std::ops::RangeInclusive;

#[derive(Args)]
pub struct Generate {
    /// How many puzzles
    #[arg(long, default_value_t = 1)]
    count: usize,
    /// The same seed gives the same puzzles
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Keep only this third of the solvable puzzles
    #[arg(long)]
    difficulty: Option<DifficultyName>,
    /// Deal Countdown's tiles and targets, under its rules, in place of 24's
    #[arg(long)]
    countdown: bool,
    /// How many numbers a puzzle has
    #[arg(long)]
    size: Option<usize>,
    /// The numbers to draw from, such as 1..100
    #[arg(long, value_name = "A..B", value_parser = range, allow_hyphen_values = true)]
    range: Option<RangeInclusive<i64>>,
    /// The target, or those to draw from, such as 10..100
    #[arg(long, value_name = "T|A..B", value_parser = range, allow_hyphen_values = true)]
    target: Option<RangeInclusive<i64>>,
    #[command(flatten)]
    rules: RuleFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum DifficultyName {
    Easy,
    Medium,
    Hard,
}

fn range(text: &str) -> Result<RangeInclusive<i64>, &'static str> {
    let (first, last) = text.split_once("..=").or_else(|| text.split_once("..")).unwrap_or((text, text));
    let ends = first.trim().parse().ok().zip(last.trim().parse().ok());
    ends.map(|(first, last)| first..=last).ok_or("expected a whole number, or two such as 1..100")
}

impl Generate {
    pub fn run(self, budget: &Budget, out: &mut dyn Write) -> Result<Status> {
        let (generator, rules) = match self.countdown {
            true => (Generator::countdown(), Rules::countdown()),
            false => (Generator::twenty_four(), Rules::twenty_four()),
        };
        let mut generator = generator.with_rules(self.rules.applied_to(&rules)?).with_seed(self.seed);
        generator = self.range.into_iter().try_fold(generator, Generator::with_numbers)?;
        generator = self.size.into_iter().try_fold(generator, Generator::with_hand_size)?;
        generator = self.target.into_iter().try_fold(generator, Generator::with_targets)?;
        let level = self.difficulty.map(|name| [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard][name as usize]);
        for task in level.into_iter().fold(generator, Generator::with_difficulty).tasks(budget).take(self.count) {
            match task {
                Ok(task) => writeln!(out, "{}", task.to_json())?,
                Err(StopReason::Cancelled) => return Ok(Status::stopped(StopReason::Cancelled)),
                Err(reason) => {
                    note!("no solvable puzzle was found and rated in time");
                    return Ok(Status::stopped(reason));
                }
            }
        }
        Ok(Status::Success)
    }
}
