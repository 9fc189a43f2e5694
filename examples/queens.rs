//! Places N queens, or counts the ways to.

mod common;

use clap::{Parser, ValueEnum};
use common::output::note;
use common::{Limits, Status};
use csp::{Count, Inference, Outcome, Search, StopReason, VariableOrder};
use itertools::Itertools;
use std::io::Write;
use std::process::ExitCode;

/// The largest board that is drawn, and that a complete search is tried on by default.
const SMALL: u32 = 60;
/// What the model takes, as `csp::queens` states it, and the list that building it takes for a moment.
const BYTES_PER_QUEEN: usize = 76;

/// Places N queens on an N x N board so that none attacks another.
#[derive(Parser)]
#[command(after_help = "Examples:\n  queens 8 --method plain\n  queens 12 --count\n  queens 100000")]
struct Args {
    /// The size of the board. Past 60, the answer is each column's row, from 1, in place of a picture
    #[arg(value_name = "N", value_parser = clap::value_parser!(u32).range(1..=2_000_000))]
    size: u32,
    /// Print the number of solutions
    #[arg(long)]
    count: bool,
    /// How to search [default: propagation, or min-conflicts to place more than 60]
    #[arg(long)]
    method: Option<Method>,
    /// Seed of min-conflicts
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    limits: Limits,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Method {
    /// Backtracking with forward checking, column by column
    Plain,
    /// The same, taking the column with the fewest rows left
    Mrv,
    /// Depth-first search with full propagation
    Propagation,
    /// Clause learning
    Learning,
    /// Local search, which cannot count or prove that there is no solution
    MinConflicts,
}

fn main() -> ExitCode {
    let args = Args::parse();
    common::run(|out| run(&args, out))
}

fn run(args: &Args, out: &mut dyn Write) -> anyhow::Result<Status> {
    let usual = if args.size > SMALL && !args.count { Method::MinConflicts } else { Method::Propagation };
    let method = args.method.unwrap_or(usual);
    anyhow::ensure!(
        !(args.count && method == Method::MinConflicts),
        "min-conflicts cannot count; choose another method"
    );
    // A budget covers only the search, so the model's memory is taken from the limit before it is built.
    let budget = args.limits.budget();
    let Some(room) = budget.memory_limit().checked_sub(args.size as usize * BYTES_PER_QUEEN) else {
        let reason = StopReason::MemoryLimit;
        let nothing_counted = Count::Stopped { reason, at_least: 0 };
        return Ok(if args.count { common::print_count(out, nothing_counted)? } else { Status::stopped(reason) });
    };
    let (model, rows) = csp::try_queens(args.size)?;
    let (solver, budget) = (model.solver().with_seed(args.seed), budget.with_memory_limit(room));
    let textbook = Search::Backtracking(Inference::ForwardChecking);
    let mut solver = match method {
        Method::Plain => solver.with_search(textbook),
        Method::Mrv => solver.with_search(textbook).with_variable_order(VariableOrder::SmallestDomain),
        Method::Propagation | Method::MinConflicts => solver.with_variable_order(VariableOrder::SmallestDomain),
        Method::Learning => solver.with_search(Search::Learning),
    };
    if args.count {
        return Ok(common::print_count(out, solver.count_with(&budget))?);
    }
    let outcome = match method {
        Method::MinConflicts => solver.min_conflicts_with(&budget).map_partial(drop),
        _ => solver.solve_with(&budget),
    };
    let statistics = solver.statistics();
    note!("{} guesses, {} decisions, {} dead ends", statistics.guesses, statistics.decisions, statistics.conflicts);
    match outcome.map(|solution| solution.values(&rows)) {
        Outcome::Found(rows) if args.size > SMALL => writeln!(out, "{}", rows.iter().format(" "))?,
        Outcome::Found(rows) => {
            for line in (1..=i64::from(args.size)).rev() {
                writeln!(out, "{}", rows.iter().map(|&row| if row == line { 'Q' } else { '.' }).format(" "))?;
            }
        }
        Outcome::Impossible => return Ok(writeln!(out, "no solution").map(|()| Status::Negative)?),
        Outcome::Stopped { reason, .. } => return Ok(Status::stopped(reason)),
    }
    Ok(Status::Success)
}
