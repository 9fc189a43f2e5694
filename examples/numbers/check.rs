//! `check`.

use crate::common::Status;
use crate::common::batch::answer_lines;
use crate::options::{RuleFlags, hand};
use anyhow::Result;
use clap::Args;
use exprsearch::{Number, Puzzle, Task};
use std::io::Write;
use std::path::PathBuf;

#[derive(Args)]
pub struct Check {
    /// The number to make
    #[arg(long, default_value = "24", allow_hyphen_values = true)]
    target: Number,
    #[command(flatten)]
    rules: RuleFlags,
    /// The hand, such as 3,3,8,8
    #[arg(long, required_unless_present = "batch", allow_hyphen_values = true)]
    numbers: Option<String>,
    /// Check JSON Lines that have `numbers`, `target` and `answer`, a verdict per line
    #[arg(long, value_name = "FILE", conflicts_with_all = ["numbers", "target", "expr"])]
    batch: Option<PathBuf>,
    /// The answer
    #[arg(required_unless_present = "batch", allow_hyphen_values = true)]
    expr: Option<String>,
}

impl Check {
    pub fn run(self, out: &mut dyn Write) -> Result<Status> {
        let rules = self.rules.rules()?;
        if let Some(path) = &self.batch {
            return answer_lines(path, out, |line, out| judge(&self.rules.task(line)?, out));
        }
        let puzzle = Puzzle::new(rules, hand(&self.numbers.unwrap_or_default())?);
        judge(&Task::new(puzzle, self.target).with_answer(self.expr), out)
    }
}

fn judge(task: &Task, out: &mut dyn Write) -> Result<Status> {
    let fault = match task.answer() {
        Some(answer) => task.puzzle().check(answer, task.target()).err().map(|fault| fault.to_string()),
        None => Some("no answer was given".into()),
    };
    writeln!(out, "{}", fault.as_deref().unwrap_or("correct"))?;
    Ok(Status::of(fault.is_none()))
}
