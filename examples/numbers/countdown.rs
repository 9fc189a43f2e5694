//! `countdown`.

use crate::common::Status;
use crate::options::{Format, Room};
use anyhow::Result;
use clap::Args;
use exprsearch::{Budget, Outcome, Puzzle, Rules, census_with};
use itertools::Itertools;
use std::io::Write;

#[derive(Args)]
pub struct Countdown {
    /// The number to make; with none, list each of 100..999 that can be made
    #[arg(long)]
    target: Option<u64>,
    /// How to write the expression
    #[arg(long, default_value = "infix")]
    format: Format,
    /// Count the solvable games among all selections and targets
    #[arg(long, conflicts_with_all = ["target", "numbers"])]
    census: bool,
    /// The selection, of positive whole numbers
    #[arg(required_unless_present = "census", value_delimiter = ',', value_parser = clap::value_parser!(u64).range(1..))]
    numbers: Vec<u64>,
}

impl Countdown {
    pub fn run(&self, budget: &Budget, out: &mut dyn Write) -> Result<Status> {
        if self.census {
            return report_census(budget, out);
        }
        let game = Puzzle::new(Rules::countdown(), &self.numbers);
        if let Some(target) = self.target {
            let (text, status) =
                self.format.report_nearest(game.nearest_with(target, budget), &target.into(), Room::Page)?;
            writeln!(out, "{text}")?;
            return Ok(status);
        }
        let (answers, status) = match game.solve_range_with(100..=999, budget) {
            Outcome::Found(answers) => (answers, Status::Success),
            Outcome::Impossible => (Vec::new(), Status::Success),
            Outcome::Stopped { reason, partial } => (partial, Status::stopped(reason)),
        };
        for (target, expr) in answers {
            writeln!(out, "{target} = {}", self.format.show(&expr, Room::Line)?)?;
        }
        Ok(status)
    }
}

fn report_census(budget: &Budget, out: &mut dyn Write) -> Result<Status> {
    let census = match census_with(budget) {
        Outcome::Found(census) => census,
        Outcome::Impossible => return Ok(Status::Negative),
        Outcome::Stopped { reason, partial } => {
            writeln!(out, "at least {}", partial.solvable_games())?;
            return Ok(Status::stopped(reason));
        }
    };
    let (selections, targets) = (census.by_selection().len(), census.by_target().len());
    writeln!(out, "{}", census.solvable_games())?;
    writeln!(out, "of {} games: {selections} selections, {targets} targets", selections * targets)?;
    writeln!(out, "{} selections make every target", census.by_selection().filter(|entry| entry.1 == targets).count())?;
    if let Some((tiles, count)) = census.by_selection().min_by_key(|entry| entry.1) {
        writeln!(out, "the worst selection is {}, which makes {count}", tiles.iter().join(" "))?;
    }
    if let Some((target, count)) = census.by_target().min_by_key(|entry| entry.1) {
        writeln!(out, "the hardest target is {target}, which {count} selections make")?;
    }
    Ok(Status::Success)
}
