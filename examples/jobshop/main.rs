//! Schedules a job shop in the least time, and draws the schedule.

#[path = "../common/mod.rs"]
mod common;
mod gantt;
mod shop;

use anyhow::Context;
use clap::Parser;
use common::output::note;
use common::{Limits, Status, files};
use csp::{Constraint, IntVar, Model, ModelError, Objective, Task};
use itertools::Itertools;
use shop::Shop;
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

const MAX_FILE_BYTES: usize = 64 << 20;

/// Finds the shortest schedule in which each job visits its machines in order, and a machine does one thing at a time.
#[derive(Parser)]
#[command(after_help = "Example:\n  jobshop examples/data/jobshop/bakery.txt --svg bakery.svg")]
struct Args {
    /// A line `JOBS MACHINES`, then for each job its `MACHINE DURATION` pairs; or MiniZinc data with the arrays
    /// `job_task_machine` and `job_task_duration`
    file: PathBuf,
    /// Write a Gantt chart here
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    limits: Limits,
}

fn main() -> ExitCode {
    let args = Args::parse();
    common::run(|out| run(&args, out))
}

/// The model, each operation's start by job, and the time at which all is done.
fn model(shop: &Shop) -> Result<(Model, Vec<Vec<IntVar>>, IntVar), ModelError> {
    let mut model = Model::new();
    let horizon = shop.jobs.iter().flatten().map(|operation| i64::from(operation.duration)).sum();
    let starts = shop.jobs.iter().map(|job| model.int_vars(job.len(), 0..=horizon)).collect_vec();
    let makespan = model.int_var(0..=horizon);
    let mut queues = vec![Vec::new(); shop.machines];
    for (job, starts) in shop.jobs.iter().zip(&starts) {
        for (operation, (&start, &next)) in job.iter().zip(starts.iter().chain([&makespan]).tuple_windows()) {
            let duration = i64::from(operation.duration);
            model.post((start + duration).at_most(next))?;
            queues[operation.machine].push(Task::new(start, duration));
        }
    }
    for tasks in queues {
        model.post(Constraint::disjunctive(tasks))?;
    }
    Ok((model, starts, makespan))
}

fn run(args: &Args, out: &mut dyn Write) -> anyhow::Result<Status> {
    let text = files::read_text(&args.file, MAX_FILE_BYTES)?;
    let shop = Shop::read(&text).with_context(|| args.file.display().to_string())?;
    args.svg.as_deref().map(files::reserve_output).transpose()?;
    let (model, starts, makespan) = model(&shop)?;
    let (mut best, mut status) = (None, Status::Success);
    for step in model.solver().improvements_with(Objective::Minimize(makespan.into()), &args.limits.budget())? {
        match step {
            Ok(better) => note!("found {}", best.insert(better).objective),
            Err(reason) => status = Status::stopped(reason),
        }
    }
    let Some(best) = best else { return Ok(status) };
    let starts = starts.iter().map(|job| best.solution.values(job)).collect_vec();
    let verdict = if status == Status::Success { "optimal" } else { "not proved optimal" };
    writeln!(out, "makespan {} ({verdict})", best.objective)?;
    for (number, starts) in (1..).zip(&starts) {
        writeln!(out, "job {number} starts at {}", starts.iter().format(" "))?;
    }
    if let Some(path) = &args.svg {
        files::write(path, gantt::draw(&shop, &starts, best.objective).as_bytes(), out)?;
    }
    Ok(status)
}
