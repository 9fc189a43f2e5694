//! Designs, counts, checks and draws layouts of real toy track.

#[path = "../common/mod.rs"]
mod common;
mod design;
mod report;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};
use common::{Limits, Status, files};
use design::Request;
use itertools::Itertools;
use report::Format;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use trackgen::layout::{Catalogue, Floor, Inventory, Layout, Loops, Play};

const EXAMPLES: &str = "Examples:
  layout pieces --system brio
  layout design --system brio --pieces E=16,A=6,A1=2,L=1,M=1 --floor 1800x1200 --format svg > plan.svg
  layout design --system duplo --pieces curve=24,straight=6,switch=2 --strong --count 4 --save rug.toml
  layout design --system duplo --pieces 10874+10882 --round-trip --room '0,0 2400,0 2400,900 900,900 900,2000 0,2000' --obstacle 450,450,30
  layout count --system duplo --pieces curve=20,straight=5,bridge=1 --exact --allow-overlap
  echo '4 x E left, D, 4 x E left, D' | layout check - --system brio

Lengths are in millimetres.";

/// The library reads a mebibyte of text, which takes twice that in UTF-16.
const MAX_FILE_BYTES: usize = 2 << 20;

/// Designs, counts, checks and draws layouts of real toy track
#[derive(Parser)]
#[command(name = "layout", after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// brio, duplo, city, scalextric, lillabo, or a catalogue file of your own
    #[arg(long, global = true)]
    system: Option<String>,
    /// Allow no play in the joints
    #[arg(long, global = true)]
    exact: bool,
    /// How far a joint stretches and bends, in place of the catalogue's figures
    #[arg(long, global = true, value_name = "MM,DEGREES", value_parser = play, conflicts_with = "exact")]
    play: Option<Play>,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Subcommand)]
enum Command {
    /// Find layouts for a box of pieces
    Design(Request),
    /// Count the distinct loops that use every piece and close exactly
    Count {
        /// The pieces, such as curve=12,straight=4; all must have two ends
        #[arg(long)]
        pieces: String,
        /// Count loops that run through themselves too
        #[arg(long)]
        allow_overlap: bool,
        /// Print the loops, in this form, and not their number
        #[arg(long, value_name = "FORMAT")]
        list: Option<Format>,
    },
    /// Report a layout's gap, collisions and connectivity
    Check {
        /// A saved layout or, with --system, building steps
        file: PathBuf,
        /// Also say whether it fits this floor
        #[arg(long, value_name = "WxH")]
        floor: Option<Floor>,
    },
    /// Print a layout in another form
    Show {
        /// A saved layout or, with --system, building steps
        file: PathBuf,
        #[arg(long, default_value = "svg")]
        format: Format,
        /// Also save it
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
    },
    /// List a system's pieces and shop sets
    Pieces {
        /// Print the whole catalogue, to edit and pass to --system
        #[arg(long)]
        toml: bool,
    },
}

fn play(text: &str) -> Result<Play> {
    let (stretch, angle) = text.split_once(',').context("expected millimetres and degrees, such as 2,1.5")?;
    Ok(Play::new(stretch.trim().parse()?, angle.trim().parse()?)?)
}

impl Cli {
    fn catalogue(&self) -> Result<Catalogue> {
        let names = Catalogue::built_in_names().join(", ");
        let name = self.system.as_deref().with_context(|| format!("give a --system: {names}, or a catalogue file"))?;
        let catalogue = match Catalogue::built_in(name) {
            Some(catalogue) => catalogue,
            None => {
                ensure!(Path::new(name).exists(), "{name} is neither a catalogue file nor one of {names}");
                files::read_text(Path::new(name), MAX_FILE_BYTES)?.parse().with_context(|| name.to_owned())?
            }
        };
        Ok(self.play().into_iter().fold(catalogue, Catalogue::with_play))
    }

    fn play(&self) -> Option<Play> {
        self.play.or(self.exact.then_some(Play::NONE))
    }

    fn layout(&self, file: &Path) -> Result<Layout> {
        let (text, name) = (files::read_text(file, MAX_FILE_BYTES)?, || file.display().to_string());
        if !text.lines().any(|line| line.split_once('=').is_some_and(|(key, _)| key.trim() == "steps")) {
            return Layout::from_steps(&self.catalogue()?, &text).with_context(name);
        }
        ensure!(self.system.is_none(), "a saved layout has its own pieces; leave out --system");
        let layout: Layout = text.parse().with_context(name)?;
        Ok(self.play().map(|play| layout.with_play(play)).unwrap_or(layout))
    }
}

fn main() -> ExitCode {
    let cli = Cli::parse();
    let budget = cli.limits.budget();
    common::run(|out| match &cli.command {
        Command::Design(request) => design::run(out, &cli.catalogue()?, request, &budget),
        Command::Count { pieces, allow_overlap, list } => {
            let loops = Loops::new(Inventory::parse(&cli.catalogue()?, pieces)?)?.with_overlap(*allow_overlap);
            let Some(format) = list else { return Ok(common::print_count(out, loops.count_with(&budget))?) };
            report::stream(out, loops.layouts_with(&budget), *format)
        }
        Command::Check { file, floor } => Ok(report::check(out, &cli.layout(file)?, *floor)?),
        Command::Show { file, format, save } => {
            let layouts = [cli.layout(file)?];
            save.as_deref().map(files::reserve_output).transpose()?;
            let status = report::stream(out, layouts.clone().map(Ok), *format)?;
            save.iter().try_for_each(|path| write(path, &layouts, out)).map(|()| status)
        }
        Command::Pieces { toml: true } => Ok(write!(out, "{}", cli.catalogue()?.to_toml()).map(|()| Status::Success)?),
        Command::Pieces { toml: false } => Ok(report::pieces(out, &cli.catalogue()?).map(|()| Status::Success)?),
    })
}

fn write(path: &Path, layouts: &[Layout], out: &mut dyn Write) -> Result<()> {
    let stem = path.file_stem().unwrap_or_default().display();
    let extension = path.extension().map_or(String::new(), |extension| format!(".{}", extension.display()));
    for (number, layout) in (1..).zip(layouts) {
        let numbered = path.with_file_name(format!("{stem}-{number}{extension}"));
        let path = if layouts.len() == 1 { path } else { &numbered };
        let is_spare = |text: String| text.trim().is_empty() || text.parse::<Layout>().is_ok();
        ensure!(
            !path.is_file() || files::read_own_text(path, MAX_FILE_BYTES).is_ok_and(is_spare),
            "{} exists, and is not a saved layout",
            path.display()
        );
        files::write(path, layout.to_toml().as_bytes(), out)?;
    }
    Ok(())
}
