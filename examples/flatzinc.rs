//! A FlatZinc solver, for use from MiniZinc.

mod common;

use anyhow::Context;
use clap::Parser;
use common::output::note;
use common::{Status, files, stop};
use csp::flatzinc::{Options, Problem};
use std::io::Write;
use std::num::NonZeroU64;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// Solves a FlatZinc model. Exits with 0 whatever the answer, and 1 on an error.
#[derive(Parser)]
#[command(after_help = "Example:\n  minizinc --solver crates/csp/minizinc/csp.msc model.mzn")]
struct Args {
    /// Print every solution; when optimising, every improvement
    #[arg(short, long)]
    all_solutions: bool,
    /// When optimising, print every improvement
    #[arg(short, long)]
    intermediate: bool,
    /// Print at most this many solutions; 0 is all
    #[arg(short, long, value_name = "COUNT")]
    num_solutions: Option<u64>,
    /// Learn from conflicts, and feel free to leave the model's search order
    #[arg(short, long)]
    free_search: bool,
    /// Print statistics
    #[arg(short, long)]
    statistics: bool,
    /// Seed of the random orders
    #[arg(short, long, value_name = "SEED", default_value_t = 0, allow_negative_numbers = true)]
    random_seed: i128,
    /// Stop after this long; 0 is never
    #[arg(short, long, value_name = "MILLISECONDS")]
    time_limit: Option<u64>,
    /// Stop before the search holds this much memory
    #[arg(long, value_name = "MIB", default_value_t = 4096)]
    memory_limit: usize,
    /// The model, or - for standard input
    file: PathBuf,
}

fn main() -> ExitCode {
    let args = Args::parse();
    // By the protocol, a signal is a time limit: MiniZinc sends one when the time is up, and takes what is printed.
    let status = common::run_to_status(|out| solve(&args, out));
    if status == Status::BadInput { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn solve(args: &Args, out: &mut dyn Write) -> anyhow::Result<Status> {
    let start = Instant::now();
    let problem: Problem =
        files::read_text(&args.file, files::GIBIBYTE)?.parse().with_context(|| args.file.display().to_string())?;
    problem.ignored_annotations().for_each(|name| note!("warning: the search annotation `{name}` is ignored"));
    let options = Options::default()
        .with_all_solutions(args.all_solutions || args.num_solutions == Some(0))
        .with_intermediate(args.intermediate)
        .with_solution_limit(args.num_solutions.and_then(NonZeroU64::new))
        .with_free_search(args.free_search)
        .with_statistics(args.statistics)
        .with_seed(args.random_seed as u64);
    let reading = start.elapsed();
    let mut budget = stop::budget().with_memory_limit(args.memory_limit.saturating_mul(1 << 20));
    if let Some(limit @ 1..) = args.time_limit {
        budget = budget.with_time_limit(Duration::from_millis(limit).saturating_sub(reading));
    }
    problem.solve(&options, &budget, out)?;
    if args.statistics {
        let [reading, solving] = [reading, start.elapsed() - reading].map(|time| time.as_secs_f64());
        writeln!(out, "%%%mzn-stat: initTime={reading:.6}\n%%%mzn-stat: solveTime={solving:.6}\n%%%mzn-stat-end")?;
    }
    Ok(Status::Success)
}
