//! Checks, plays and maps world files.

mod common;
mod console;

use adventure::{Outcome, Report, Walkthrough, World};
use anyhow::{Result, anyhow, ensure};
use clap::{Parser, Subcommand, ValueEnum};
use common::output::note;
use common::{Limits, Status, files};
use itertools::Itertools;
use serde_json::json;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  world check examples/data/spamventure/world.toml
  world play examples/data/cloak/world.toml
  world map examples/data/spamventure/world.toml --output map.svg";

/// Checks, plays and maps text adventures
#[derive(Parser)]
#[command(after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Find a shortest walkthrough, a dead end, unneeded objects and whatever is unreachable
    Check {
        /// The world file
        file: PathBuf,
        /// Print the verdicts as JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        limits: Limits,
    },
    /// Play a world
    Play {
        /// The world file
        file: PathBuf,
    },
    /// Draw the rooms and exits
    Map {
        /// The world file
        file: PathBuf,
        /// The default is SVG if the output file ends in .svg, and otherwise DOT
        #[arg(long)]
        format: Option<Format>,
        /// Write to this file
        #[arg(long, short, default_value = "-")]
        output: PathBuf,
    },
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Dot,
    Svg,
}

fn load(file: &Path) -> Result<World> {
    World::from_bytes(&files::read_start(file, World::MAX_FILE_BYTES + 1)?).map_err(|error| {
        anyhow!(error.mistakes().iter().map(|mistake| format!("{}: {mistake}", file.display())).join("\nerror: "))
    })
}

fn line(outcome: &Outcome<Walkthrough>) -> Option<&Walkthrough> {
    if let Outcome::Found(line) = outcome { Some(line) } else { None }
}

fn to_json(world: &World, report: &Report) -> serde_json::Value {
    let (win, never) = (report.walkthrough(), report.unreachable());
    json!({
        "winnable": win.stop_reason().is_none().then(|| win.is_found()),
        "walkthrough": line(win).map(Walkthrough::commands).unwrap_or_default(),
        "shortest": line(win).is_some_and(Walkthrough::is_shortest),
        "lower_bound": line(win).map(Walkthrough::lower_bound),
        "dead_end": line(report.dead_end()).map(Walkthrough::commands),
        "unneeded": report.unneeded().iter().filter_map(|&id| Some(world.object(id)?.id())).collect_vec(),
        "complete": report.stop_reason().is_none(),
        "unreachable": {
            "rooms": never.rooms().iter().filter_map(|&id| Some(world.room(id)?.id())).collect_vec(),
            "rules": never.rules().iter().filter_map(|&id| Some(world.rule(id)?.id())).collect_vec(),
            "endings": never.endings().iter().filter_map(|&id| Some(world.ending(id)?.id())).collect_vec(),
            "complete": never.stop_reason().is_none(),
        },
    })
}

fn main() -> ExitCode {
    let command = Cli::parse().command;
    common::run(|out: &mut dyn Write| match command {
        Command::Play { file } => {
            ensure!(!files::is_standard(&file), "commands come from standard input, so the world must be in a file");
            console::play(&load(&file)?, out)
        }
        Command::Check { file, json, limits } => {
            let world = load(&file)?;
            world.warnings().iter().for_each(|warning| note!("warning: {}: {warning}", file.display()));
            let report = world.check_with(&limits.budget());
            writeln!(out, "{}", if json { to_json(&world, &report).to_string() } else { report.to_string() })?;
            let undecided = report.walkthrough().stop_reason().or(report.dead_end().stop_reason());
            Ok(undecided.map_or(Status::of(report.is_fair()), Status::stopped))
        }
        Command::Map { file, format, output } => {
            let world = load(&file)?;
            let named_svg = output.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
            let svg = format.map_or(named_svg, |format| format == Format::Svg);
            files::write(&output, if svg { world.to_svg() } else { world.to_dot() }.as_bytes(), out)?;
            Ok(Status::Success)
        }
    })
}
