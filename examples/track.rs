//! Shows, checks, generates and counts track made of square tiles.

mod common;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand, ValueEnum};
use common::output::note;
use common::{Limits, Status, files};
use itertools::Itertools;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use trackgen::Outcome;
use trackgen::tiles::{Design, End, Goal, Method, Mix, Piece, PieceSet, Size, Supply, Track};

/// A picture is built in memory, at up to 200 bytes a cell.
const MAX_PICTURE_CELLS: u32 = 4_000_000;

const EXAMPLES: &str = "Examples:
  track generate --size 8x5 --strong --format ascii
  track generate --size 16x9 --strong --format svg --train --output railway.svg
  track generate --size 9x6 --exit 1,3,left --exit 9,3,right --format unicode
  track generate --size 20x20 --seed 7 | track check -
  track count --size 3x2 --pieces curve=4,straight=2

Pieces: blank, cross, straight, curve, twocurve, lsplit, rsplit";

/// Shows, checks, generates and counts track made of square tiles
#[derive(Parser)]
#[command(name = "track", after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Draw a track file
    #[command(mut_arg("format", |format| format.default_value("ascii")))]
    Show {
        /// A track file, or - for standard input
        file: PathBuf,
        #[command(flatten)]
        output: Output,
    },
    /// Count loose ends and components; exit 1 unless there are 0 and 1
    Check {
        /// A track file, or - for standard input
        file: PathBuf,
        /// Exit 1 unless it is strongly connected too
        #[arg(long)]
        strong: bool,
        /// List each loose end, and the cells of each component and trap
        #[arg(long)]
        places: bool,
    },
    /// List the moves of a round trip that runs every connection both ways
    Route {
        /// A track file, or - for standard input
        file: PathBuf,
    },
    /// Design a connected track with no loose ends
    Generate {
        #[command(flatten)]
        request: Request,
        /// How to search [default: the fastest]
        #[arg(long, value_enum)]
        method: Option<MethodName>,
        /// The same seed gives the same track
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        /// Draw each stage of a local search on standard error
        #[arg(long)]
        watch: bool,
        #[command(flatten)]
        output: Output,
    },
    /// Count the connected tracks with no loose ends
    Count {
        #[command(flatten)]
        request: Request,
        /// Count all that have no loose ends, connected or not
        #[arg(long, conflicts_with = "strong")]
        any: bool,
    },
    /// Scatter tiles at random, with no regard for their ends
    Random {
        /// Columns and rows
        #[arg(long, value_name = "WxH")]
        size: Size,
        /// Relative weights of the pieces
        #[arg(long, value_name = "PIECE=N,..", default_value_t)]
        mix: Mix,
        /// The same seed gives the same track
        #[arg(long, value_name = "N", default_value_t = 0)]
        seed: u64,
        #[command(flatten)]
        output: Output,
    },
}

#[derive(clap::Args)]
struct Request {
    /// Columns and rows
    #[arg(long, value_name = "WxH", required_unless_present = "template", conflicts_with = "template")]
    size: Option<Size>,
    /// Fill the unknown squares of this track file, keeping its tiles, barriers and exits
    #[arg(long, value_name = "FILE")]
    template: Option<PathBuf>,
    /// Make track cross the border here; 1,1 is the bottom left
    #[arg(long = "exit", value_name = "X,Y,EDGE")]
    exits: Vec<End>,
    /// Let a train run every part both ways without reversing
    #[arg(long)]
    strong: bool,
    /// Use exactly these pieces, which must fill the grid
    #[arg(long, value_name = "PIECE=N,..", conflicts_with = "mix")]
    pieces: Option<PieceSet>,
    /// Relative weights of the pieces; one that is not named has weight 0
    #[arg(long, value_name = "PIECE=N,..", default_value_t)]
    mix: Mix,
    #[command(flatten)]
    limits: Limits,
}

#[derive(clap::Args)]
struct Output {
    /// How to print the track
    #[arg(long, value_enum, default_value = "tiles")]
    format: Format,
    /// In SVG, run a train over a strongly connected track
    #[arg(long)]
    train: bool,
    /// Write to this file instead of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// A track file
    Tiles,
    /// A text picture, nine characters by five for each square
    Ascii,
    /// A text picture, two characters for each square
    Unicode,
    /// An image
    Svg,
}

#[derive(Clone, Copy, ValueEnum)]
enum MethodName {
    /// Hill climbing with restarts
    Climb,
    /// Simulated annealing
    Anneal,
    /// A constraint model, which can prove a request impossible
    Csp,
}

fn main() -> ExitCode {
    common::run(|out| match Cli::parse().command {
        Command::Show { file, output } => {
            let track = read(&file)?;
            output.checked(track.size())?.print(out, &track)
        }
        Command::Check { file, strong, places } => check(out, &read(&file)?, strong, places),
        Command::Route { file } => route(out, &read(&file)?),
        Command::Generate { request, method, seed, watch, output } => {
            let method = match method {
                None => Method::Auto,
                Some(MethodName::Climb) => Method::Climb,
                Some(MethodName::Anneal) => Method::Anneal,
                Some(MethodName::Csp) => Method::Csp,
            };
            let design = request.design()?.with_method(method).with_seed(seed);
            generate(out, &design, request.limits, watch, &output.checked(design.size())?)
        }
        Command::Count { request, any } => {
            let count = if any { Design::count_without_loose_ends } else { Design::count };
            let design = request.design()?;
            if let Some(obstacle) = design.obstacle().filter(|_| !any) {
                note!("impossible: {obstacle}");
            }
            Ok(common::print_count(out, count(&design, &request.limits.budget()))?)
        }
        Command::Random { size, mix, seed, output } => {
            output.checked(size)?.print(out, &Track::random(size, mix, seed))
        }
    })
}

fn read(file: &Path) -> Result<Track> {
    files::read_text(file, files::GIBIBYTE)?.parse().with_context(|| file.display().to_string())
}

impl Request {
    fn design(&self) -> Result<Design> {
        let mut template = match &self.template {
            Some(file) => read(file)?,
            None => Track::empty(self.size.context("give --size or --template")?),
        };
        self.exits.iter().try_for_each(|&end| template.add_exit(end))?;
        Ok(Design::completing(template)
            .with_supply(self.pieces.map_or(Supply::Unlimited(self.mix), Supply::Fixed))
            .with_goal(if self.strong { Goal::StronglyConnected } else { Goal::Connected }))
    }
}

impl Output {
    fn checked(self, size: Size) -> Result<Self> {
        ensure!(
            size.area() <= MAX_PICTURE_CELLS || matches!(self.format, Format::Tiles | Format::Unicode),
            "{size} is over the {MAX_PICTURE_CELLS} cells of an ascii or svg picture; use --format unicode or tiles"
        );
        ensure!(!self.train || self.format == Format::Svg, "--train needs --format svg");
        self.output.as_deref().map(files::reserve_output).transpose()?;
        Ok(self)
    }

    fn print(&self, out: &mut dyn Write, track: &Track) -> Result<Status> {
        if self.train && !track.is_strongly_connected() {
            note!("no train: the track is not strongly connected");
        }
        let picture: &dyn std::fmt::Display = match self.format {
            Format::Tiles => track,
            Format::Ascii => &track.to_ascii(),
            Format::Unicode => &track.to_unicode(),
            Format::Svg if self.train => &track.to_svg_with_train(),
            Format::Svg => &track.to_svg(),
        };
        match &self.output {
            Some(path) => files::write(path, picture.to_string().as_bytes(), out)?,
            None => write!(out, "{picture}")?,
        }
        Ok(Status::Success)
    }
}

fn check(out: &mut dyn Write, track: &Track, must_be_strong: bool, places: bool) -> Result<Status> {
    let (loose, components, strong) =
        (track.loose_ends().count(), track.component_count(), track.is_strongly_connected());
    writeln!(out, "loose ends: {loose}\ncomponents: {components}")?;
    writeln!(out, "strongly connected: {}", if strong { "yes" } else { "no" })?;
    if places {
        track.loose_ends().try_for_each(|end| writeln!(out, "loose end: {} {}", end.cell, end.edge))?;
        for ends in track.components() {
            writeln!(out, "component: {}", ends.iter().map(|end| end.cell).sorted().dedup().format(" "))?;
        }
        for moves in track.traps() {
            let steps = moves.iter().sorted().map(|step| format!("{} to {}", step.cell(), step.to()));
            writeln!(out, "trap: {}", steps.dedup().format(", "))?;
        }
    }
    Ok(Status::of(loose == 0 && components == 1 && (strong || !must_be_strong)))
}

fn route(out: &mut dyn Write, track: &Track) -> Result<Status> {
    let Some(mut route) = track.route() else {
        note!("no route: the track is not strongly connected; `check --places` shows where");
        return Ok(Status::Negative);
    };
    route.try_for_each(|step| writeln!(out, "{} {} to {}", step.cell(), step.from(), step.to()))?;
    Ok(Status::Success)
}

fn generate(out: &mut dyn Write, design: &Design, limits: Limits, watch: bool, output: &Output) -> Result<Status> {
    let outcome = design.generate_watched(&limits.budget(), |now| {
        if watch {
            let counts = format!("{} loose ends, {} surplus pieces", now.loose_ends, now.surplus_pieces);
            note!("step {}: {counts}\n{}", now.work, now.track.to_unicode());
        }
    });
    match outcome {
        Outcome::Found(track) => {
            let reached = Mix::new(track.pieces());
            let shares = Piece::ALL.iter().map(|&piece| format!("{piece} {:.1}%", 100.0 * reached.share(piece)));
            note!("shares: {}", shares.format(", "));
            output.print(out, &track)
        }
        Outcome::Impossible => {
            let reason =
                design.obstacle().map_or("a complete search found no track".into(), |reason| reason.to_string());
            note!("impossible: {reason}");
            Ok(Status::Negative)
        }
        Outcome::Stopped { reason, partial: None } => Ok(Status::stopped(reason)),
        Outcome::Stopped { reason, partial: Some(track) } => {
            let (loose, components) = (track.loose_ends().count(), track.component_count());
            note!("this track is unfinished: {loose} loose ends, {components} components");
            output.print(out, &track).map(|_| Status::stopped(reason))
        }
    }
}
