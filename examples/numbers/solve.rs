//! `solve` and `values`.

use crate::common::Status;
use crate::common::batch::answer_lines;
use crate::options::{Format, Room, RuleFlags, hand};
use anyhow::Result;
use clap::Args;
use exprsearch::{Budget, Equivalence, Expr, Number, Outcome, Puzzle, Rules, Task};
use indexmap::IndexMap;
use serde_json::value::{RawValue, to_raw_value};
use std::io::Write;
use std::path::{Path, PathBuf};

/// A JSON object, with its order and each value's text kept.
type Fields = IndexMap<String, Box<RawValue>>;

#[derive(Args)]
pub struct Solve {
    /// The number to make
    #[arg(long, default_value = "24", allow_hyphen_values = true)]
    target: Number,
    #[command(flatten)]
    rules: RuleFlags,
    /// List every distinct solution; for a hand per line, separated by ` | `
    #[arg(long, group = "question")]
    all: bool,
    /// With --all, merge solutions that differ only in where a 1 or a 0 is absorbed
    #[arg(long, requires = "all")]
    coarse: bool,
    /// Find the solution that is easiest to follow
    #[arg(long, group = "question")]
    simplest: bool,
    /// Come as near to the target as possible
    #[arg(long, group = "question")]
    nearest: bool,
    /// Print how hard the puzzle is, in bits, in place of a solution
    #[arg(long, group = "question")]
    rate: bool,
    /// How to write the expression
    #[arg(long, default_value = "infix")]
    format: Format,
    /// Copy JSON Lines that have `numbers` and `target`, filling in `answer`
    #[arg(long, value_name = "FILE", conflicts_with_all = ["numbers", "target", "all", "nearest", "rate", "format"])]
    batch: Option<PathBuf>,
    /// The hand, such as 3 -2 1/2 (put -- before a negative fraction); with none, a hand per input line
    #[arg(allow_negative_numbers = true)]
    numbers: Vec<String>,
}

impl Solve {
    pub fn run(&self, budget: &Budget, out: &mut dyn Write) -> Result<Status> {
        let rules = self.rules.rules()?;
        match &self.batch {
            Some(path) => answer_lines(path, out, |line, out| self.fill_in(line, budget, out)),
            None if self.numbers.is_empty() => answer_lines(Path::new("-"), out, |line, out| {
                self.answer(&Puzzle::new(rules.clone(), hand(line)?), Room::Line, budget, out)
            }),
            None => self.answer(&Puzzle::new(rules, hand(&self.numbers.join(" "))?), Room::Page, budget, out),
        }
    }

    fn one(&self, puzzle: &Puzzle, target: &Number, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        if self.simplest {
            puzzle.simplest_with(target, budget)
        } else {
            puzzle.solve_with(target, budget).map_partial(|()| None)
        }
    }

    fn answer(&self, puzzle: &Puzzle, room: Room, budget: &Budget, out: &mut dyn Write) -> Result<Status> {
        let (text, status) = if self.all {
            return self.list(puzzle, room, budget, out);
        } else if self.nearest {
            self.format.report_nearest(puzzle.nearest_with(&self.target, budget), &self.target, room)?
        } else if self.rate {
            match puzzle.rating_with(&self.target, budget) {
                Outcome::Found(difficulty) => (difficulty.to_string(), Status::Success),
                Outcome::Impossible => ("no solution".into(), Status::Negative),
                Outcome::Stopped { reason, .. } => ("not rated".into(), Status::stopped(reason)),
            }
        } else {
            self.format.report(self.one(puzzle, &self.target, budget), room)?
        };
        writeln!(out, "{text}")?;
        Ok(status)
    }

    fn list(&self, puzzle: &Puzzle, room: Room, budget: &Budget, out: &mut dyn Write) -> Result<Status> {
        let equivalence = if self.coarse { Equivalence::Coarse } else { Equivalence::Formula };
        let (mut found, mut stopped) = (false, None);
        for solution in puzzle.solutions_with(&self.target, equivalence, budget) {
            match solution {
                Ok(expr) if room == Room::Page => writeln!(out, "{}", self.format.show(&expr, Room::Line)?)?,
                Ok(expr) => write!(out, "{}{}", if found { " | " } else { "" }, self.format.show(&expr, room)?)?,
                Err(reason) => stopped = Some(reason),
            }
            found |= stopped.is_none();
        }
        if !found {
            writeln!(out, "{}", if stopped.is_some() { "not found" } else { "no solution" })?;
        } else if room == Room::Line {
            writeln!(out)?;
        }
        Ok(stopped.map_or(Status::of(found), Status::stopped))
    }

    /// Fields that are not ours are kept.
    fn fill_in(&self, line: &str, budget: &Budget, out: &mut dyn Write) -> Result<Status> {
        let task = self.rules.applied_to_task(Task::from_json(line, &Rules::twenty_four())?)?;
        let outcome = self.one(task.puzzle(), task.target(), budget);
        let (mut fields, stop) = (serde_json::from_str::<Fields>(line)?, outcome.stop_reason());
        let answer = if let Outcome::Stopped { partial, .. } = outcome { partial } else { outcome.found() };
        let mut ours: Fields = serde_json::from_str(&task.with_answer(answer.map(|it| it.to_string())).to_json())?;
        let is_rated = ours.shift_remove("difficulty").is_some();
        // A rating under other rules is stale, and so is any other spelling of a field of ours.
        fields.retain(|key, value| match key.as_str() {
            "stopped" => false,
            "difficulty" => is_rated || value.get().parse::<f64>().is_err(),
            _ => ours.contains_key(key) || !ours.contains_key(&key.to_lowercase()),
        });
        fields.extend(ours);
        if let Some(reason) = stop {
            fields.insert("stopped".into(), to_raw_value(&reason.to_string())?);
        }
        writeln!(out, "{}", serde_json::to_string(&fields)?)?;
        let status = stop.map_or(Status::Success, Status::stopped);
        Ok(status)
    }
}

#[derive(Args)]
pub struct Values {
    #[command(flatten)]
    rules: RuleFlags,
    /// The hand
    #[arg(required = true, allow_negative_numbers = true)]
    numbers: Vec<String>,
}

impl Values {
    pub fn run(&self, budget: &Budget, out: &mut dyn Write) -> Result<Status> {
        let (values, status) =
            match Puzzle::new(self.rules.rules()?, hand(&self.numbers.join(" "))?).reachable_with(budget) {
                Outcome::Found(values) => (values, Status::Success),
                Outcome::Impossible => (Vec::new(), Status::Negative),
                Outcome::Stopped { reason, partial } => (partial, Status::stopped(reason)),
            };
        values.iter().try_for_each(|value| writeln!(out, "{value}"))?;
        Ok(status)
    }
}
