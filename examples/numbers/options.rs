//! The flags that several commands share: the rules, and how an answer is written.

use crate::common::Status;
use crate::common::output::note;
use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use exprsearch::{Division, Expr, Number, Op, Outcome, Puzzle, Rules, Task};

#[derive(Args)]
pub struct RuleFlags {
    /// The operators allowed, from + - * / ^ [default: +-*/]
    #[arg(long, allow_hyphen_values = true)]
    ops: Option<String>,
    /// What / means [default: rational]
    #[arg(long)]
    division: Option<DivisionName>,
    /// Allow numbers to be left unused
    #[arg(long)]
    subset: bool,
    /// Keep the numbers in the order given
    #[arg(long)]
    ordered: bool,
    /// Forbid negative values
    #[arg(long)]
    no_negatives: bool,
    /// Forbid values that are not whole
    #[arg(long)]
    no_fractions: bool,
    /// The rules that the other flags change: 24, countdown, fours, or words such as '+-*/^ sqrt factorial concat'
    #[arg(long, allow_hyphen_values = true, value_name = "WORDS")]
    rules: Option<Rules>,
}

#[derive(Clone, Copy, ValueEnum)]
enum DivisionName {
    Rational,
    Exact,
    Truncating,
}

impl RuleFlags {
    pub fn rules(&self) -> Result<Rules> {
        self.applied_to(&Rules::twenty_four())
    }

    pub fn applied_to(&self, base: &Rules) -> Result<Rules> {
        let mut rules = self.rules.as_ref().unwrap_or(base).clone();
        let division = match self.division {
            None => rules.division().unwrap_or(Division::Rational),
            Some(DivisionName::Rational) => Division::Rational,
            Some(DivisionName::Exact) => Division::Exact,
            Some(DivisionName::Truncating) => Division::Truncating,
        };
        if let Some(symbols) = &self.ops {
            let doubled = symbols.contains("**") || symbols.contains("//");
            ensure!(!doubled, "--ops takes one character for each operator: ^ for powers, and / with --division");
            let op =
                |c| Op::from_symbol(c, division).with_context(|| format!("`{c}` in --ops is not one of + - * / ^"));
            rules = rules.with_ops(symbols.chars().filter(|&c| !is_separator(c)).map(op).collect::<Result<Vec<_>>>()?);
        }
        rules = if self.subset { rules.with_subsets(true) } else { rules };
        rules = if self.ordered { rules.with_fixed_order(true) } else { rules };
        rules = if self.no_negatives { rules.with_negatives(false) } else { rules };
        rules = if self.no_fractions { rules.with_fractions(false) } else { rules };
        Ok(rules.with_division(division))
    }

    /// The flags change the rules that a task names.
    pub fn applied_to_task(&self, task: Task) -> Result<Task> {
        let rules = self.applied_to(task.puzzle().rules())?;
        Ok(task.with_rules(rules))
    }
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

pub fn hand(text: &str) -> Result<Vec<Number>> {
    let hand = Number::parse_list(text)?;
    ensure!((1..=Puzzle::MAX_NUMBERS).contains(&hand.len()), "a hand has from 1 to {} numbers", Puzzle::MAX_NUMBERS);
    Ok(hand)
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Format {
    Infix,
    List,
    Latex,
    Steps,
}

/// Whether an answer has the output to itself, or must keep to one line among others.
#[derive(Clone, Copy, PartialEq)]
pub enum Room {
    Page,
    Line,
}

impl Format {
    pub fn show(self, expr: &Expr, room: Room) -> Result<String> {
        Ok(match self {
            Self::List => expr.to_list(),
            Self::Latex => expr.to_latex(),
            Self::Steps if !expr.steps()?.is_empty() => {
                expr.steps()?.join(if room == Room::Page { "\n" } else { "; " })
            }
            Self::Infix | Self::Steps => expr.to_string(),
        })
    }

    /// What to print for an outcome, and how it ends the program. A stop may still have an expression to show.
    pub fn report(self, outcome: Outcome<Expr, Option<Expr>>, room: Room) -> Result<(String, Status)> {
        Ok(match outcome {
            Outcome::Found(expr) => (self.show(&expr, room)?, Status::Success),
            Outcome::Impossible => ("no solution".into(), Status::Negative),
            Outcome::Stopped { reason, partial: Some(expr) } => (self.show(&expr, room)?, Status::stopped(reason)),
            Outcome::Stopped { reason, partial: None } => ("not found".into(), Status::stopped(reason)),
        })
    }

    /// Reports the outcome of a search for the nearest value, which is negative if it misses.
    pub fn report_nearest(
        self,
        outcome: Outcome<Expr, Option<Expr>>,
        target: &Number,
        room: Room,
    ) -> Result<(String, Status)> {
        let (Outcome::Found(expr) | Outcome::Stopped { partial: Some(expr), .. }) = &outcome else {
            return self.report(outcome, room);
        };
        let value = expr.value()?;
        if value != *target {
            note!("{target} was not made; the nearest{} is {value}", if outcome.is_found() { "" } else { " so far" });
        }
        self.report(outcome, room).map(|(text, status)| (text, status.max(Status::of(value == *target))))
    }
}
