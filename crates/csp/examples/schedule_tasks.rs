//! Schedules work for a crew of three, showing each shorter plan as it is found.

use csp::{Budget, Constraint, Model, Objective, Task};
use std::error::Error;

struct Job {
    name: &'static str,
    days: i64,
    workers: i64,
}

const CREW: i64 = 3;
const JOBS: [Job; 4] = [
    Job { name: "wiring", days: 3, workers: 1 },
    Job { name: "plaster", days: 4, workers: 2 },
    Job { name: "roof", days: 5, workers: 2 },
    Job { name: "garden", days: 6, workers: 1 },
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut model = Model::new();
    let horizon: i64 = JOBS.iter().map(|job| job.days).sum();
    let starts = model.int_vars(JOBS.len(), 0..=horizon);
    let end = model.int_var(0..=horizon);
    let mut tasks = Vec::new();
    for (job, &start) in JOBS.iter().zip(&starts) {
        tasks.push(Task::new(start, job.days).with_usage(job.workers));
        model.post((start + job.days).at_most(end))?;
    }
    model.post(Constraint::cumulative(tasks, CREW))?;
    // The wiring goes in before the plaster.
    model.post((starts[0] + JOBS[0].days).at_most(starts[1]))?;

    let budget = Budget::default().with_work_limit(10_000_000);
    let mut best = None;
    for step in model.solver().improvements_with(Objective::Minimize(end.into()), &budget)? {
        let plan = step?;
        println!("found a plan of {} days", plan.objective);
        best = Some(plan.solution);
    }
    let best = best.ok_or("there is no plan")?;
    for (job, start) in JOBS.iter().zip(best.values(&starts)) {
        println!("{} starts on day {start}", job.name);
    }
    Ok(())
}
