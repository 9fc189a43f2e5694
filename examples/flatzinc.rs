//! A FlatZinc solver, for use from MiniZinc.

mod common;

use anyhow::Context;
use clap::Parser;
use common::output::note;
use common::{Status, files, stop};
use csp::Budget;
use csp::flatzinc::{Options, Problem, ReadError};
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
    /// Feel free to leave the model's search order
    #[arg(short, long)]
    free_search: bool,
    /// Search on this many threads, from 1 to 256
    #[arg(short, long, value_name = "THREADS", default_value_t = 1)]
    parallel: usize,
    /// Print statistics
    #[arg(short, long)]
    statistics: bool,
    /// When optimising, show the objective, the proved bound and the gap as they move
    #[arg(short, long)]
    verbose: bool,
    /// Seed of the random orders and neighbourhoods
    #[arg(short, long, value_name = "SEED", default_value_t = 0, allow_negative_numbers = true)]
    random_seed: i128,
    /// Stop after this long; 0 is never
    #[arg(short, long, value_name = "MILLISECONDS")]
    time_limit: Option<u64>,
    /// Stop before the model and the search hold this much memory
    #[arg(long, value_name = "MIB", default_value_t = 4096)]
    memory_limit: usize,
    /// The model, or - for standard input
    file: PathBuf,
}

impl Args {
    /// What is left of the limits, for a program that began at `start` and holds `held` bytes.
    fn budget_left(&self, start: Instant, held: usize) -> Budget {
        let budget = stop::budget().with_memory_limit(self.memory_limit.saturating_mul(1 << 20).saturating_sub(held));
        match self.time_limit {
            Some(limit @ 1..) => budget.with_time_limit(Duration::from_millis(limit).saturating_sub(start.elapsed())),
            _ => budget,
        }
    }
}

fn main() -> ExitCode {
    let args = Args::parse();
    // By the protocol, a signal is a time limit: MiniZinc sends one when the time is up, and takes what is printed.
    let status = common::run_to_status(|out| solve(&args, out));
    if status == Status::BadInput { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn read(args: &Args, start: Instant) -> anyhow::Result<Problem> {
    let text = files::read_text(&args.file, files::GIBIBYTE)?;
    match Problem::read_with(&text, &args.budget_left(start, text.len())) {
        Err(ReadError::Stopped(reason)) => Err(reason.into()),
        read => read.with_context(|| args.file.display().to_string()),
    }
}

fn solve(args: &Args, out: &mut dyn Write) -> anyhow::Result<Status> {
    let start = Instant::now();
    let problem = match read(args, start) {
        Err(error) if common::stop_reason(&error).is_some() => {
            writeln!(out, "=====UNKNOWN=====")?;
            return Err(error);
        }
        read => read?,
    };
    problem.ignored_annotations().for_each(|name| note!("warning: the search annotation `{name}` is ignored"));
    let options = Options::default()
        .with_all_solutions(args.all_solutions || args.num_solutions == Some(0))
        .with_intermediate(args.intermediate)
        .with_solution_limit(args.num_solutions.and_then(NonZeroU64::new))
        .with_free_search(args.free_search)
        .with_threads(args.parallel)
        .with_statistics(args.statistics)
        .with_progress(args.verbose)
        .with_seed(args.random_seed as u64);
    let reading = start.elapsed();
    problem.solve_with(&options, out, &args.budget_left(start, problem.model().memory_use()))?;
    if args.statistics {
        let [reading, solving] = [reading, start.elapsed() - reading].map(|time| time.as_secs_f64());
        writeln!(out, "%%%mzn-stat: initTime={reading:.6}\n%%%mzn-stat: solveTime={solving:.6}\n%%%mzn-stat-end")?;
    }
    Ok(Status::Success)
}
