//! A report as text for its author.

use crate::engine::check::report::{Report, Standstill};
use crate::engine::check::walkthrough::Walkthrough;
use crate::model::world::Model;
use itertools::{Itertools, chain};
use search_support::{Outcome, StopReason};
use std::fmt;

fn length(line: &Walkthrough) -> String {
    format!("{} move{}", line.moves().len(), if line.moves().len() == 1 { "" } else { "s" })
}

/// The commands of a line, five to a row, each with the luck that it needs.
fn rows(model: &Model, line: &Walkthrough) -> String {
    let commands = line.commands().iter().zip(line.luck()).map(|(command, lucky)| match lucky.is_empty() {
        true => command.clone(),
        false => format!("{command} (luck: {})", lucky.iter().map(|&rule| &model.rules[rule].id).join(", ")),
    });
    commands.chunks(5).into_iter().map(|mut row| format!("\n  {}.", row.join(". "))).join("")
}

fn verdict(outcome: &Outcome<Walkthrough>, details: impl Fn(&Walkthrough) -> String) -> String {
    match outcome {
        Outcome::Found(line) if line.moves().is_empty() => "yes, from the start".into(),
        Outcome::Found(line) => format!("yes, {}", details(line)),
        Outcome::Impossible => "no".into(),
        Outcome::Stopped { reason, .. } => format!("undecided: {reason}"),
    }
}

fn list(names: impl Iterator<Item = String>, stop: Option<StopReason>) -> String {
    let names = Some(names.format(", ").to_string()).filter(|names| !names.is_empty()).unwrap_or("none".into());
    stop.into_iter().fold(names, |names, reason| format!("{names} so far: {reason}"))
}

impl Report {
    fn write_win(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let details = |line: &Walkthrough| {
            let proof = match line.is_shortest() {
                true => "proved shortest".into(),
                false => format!("not proved shortest (at least {})", line.lower_bound()),
            };
            format!("in {}, {proof}{}", length(line), rows(&self.world.0, line))
        };
        writeln!(f, "winnable: {}", verdict(&self.walkthrough, details))
    }

    fn write_dead_ends(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let model = &*self.world.0;
        let details = |line: &Walkthrough| format!("after {}{}", length(line), rows(model, line));
        writeln!(f, "dead end: {}", verdict(&self.dead_end, details))?;
        let listed = if f.alternate() { &self.dead_ends[..] } else { &[] };
        for (position, dead_end) in listed.iter().enumerate() {
            if dead_end.is_intended() || position > 0 {
                let kind = if dead_end.is_intended() { "intended" } else { "another" };
                writeln!(f, "{kind} dead end: {}", details(dead_end.line()))?;
            }
            if !dead_end.line().moves().is_empty() {
                writeln!(f, "  reason: {}", dead_end.reason())?;
            }
        }
        Ok(())
    }

    fn write_standstill(&self, standstill: &Standstill, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let model = &*self.world.0;
        let rules = standstill.busiest_rules().iter().map(|&rule| format!("`{}`", model.rules[rule].id)).join(", ");
        let cause = if rules.is_empty() { "moving objects about".into() } else { format!("the rules {rules}") };
        writeln!(f, "stopped: after {} states, of which most came from {cause}", standstill.states())?;
        match standstill.nearest_line().filter(|line| !line.moves().is_empty()) {
            Some(line) => writeln!(f, "nearest to a win: after {}{}", length(line), rows(model, line)),
            None => Ok(()),
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_win(f)?;
        self.write_dead_ends(f)?;
        if let Some(standstill) = self.standstill.as_ref().filter(|_| f.alternate()) {
            self.write_standstill(standstill, f)?;
        }
        let (model, never) = (&self.world.0, &self.unreachable);
        let unneeded = self.unneeded.iter().map(|&object| model.objects[object].id.clone());
        writeln!(f, "unneeded: {}", list(unneeded, self.unneeded_stop))?;
        let unreachable = chain!(
            never.rooms.iter().map(|&room| format!("room `{}`", model.rooms[room].id)),
            never.rules.iter().map(|&rule| format!("rule `{}`", model.rules[rule].id)),
            never.endings.iter().map(|&ending| format!("ending `{}`", model.endings[ending].id)),
            never.scores.iter().map(|score| format!("score `{score}`")),
        );
        write!(f, "unreachable: {}", list(unreachable, never.stop_reason))
    }
}
