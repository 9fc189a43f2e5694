//! Chooses a machine and a time for each operation of some jobs, so that the last ends as early as possible.

use csp::{Constraint, Model, Task};
use std::error::Error;

const MACHINES: [&str; 3] = ["lathe", "mill", "drill"];
/// By job, operation and machine: the hours that it takes there, if it can be done there.
const JOBS: [[[Option<i64>; 3]; 3]; 3] = [
    [[Some(3), Some(5), None], [None, Some(2), Some(4)], [Some(2), None, Some(1)]],
    [[Some(2), None, Some(4)], [Some(5), Some(3), None], [None, Some(4), Some(3)]],
    [[None, Some(2), Some(3)], [Some(4), Some(6), Some(5)], [Some(1), Some(2), None]],
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut model = Model::new();
    let horizon: i64 = JOBS.iter().flatten().flatten().flatten().sum();
    let makespan = model.int_var(0..=horizon);
    let mut bookings = MACHINES.map(|_| Vec::new());
    let mut plan = Vec::new();
    for (job, operations) in JOBS.iter().enumerate() {
        let starts = model.int_vars(operations.len(), 0..=horizon);
        for (step, hours_by_machine) in operations.iter().enumerate() {
            let (start, duration) = (starts[step], model.int_var(0..=horizon));
            let mut options = Vec::new();
            for (machine, &hours) in hours_by_machine.iter().enumerate() {
                let Some(hours) = hours else { continue };
                let chosen = model.bool_var();
                let option = Task::new(start, hours).when(chosen);
                options.push(option);
                bookings[machine].push(option);
                plan.push((job, machine, start, chosen));
            }
            model.post(Constraint::alternative(Task::new(start, duration), options))?;
            let next = starts.get(step + 1).copied().unwrap_or(makespan);
            model.post((start + duration).at_most(next))?;
        }
    }
    for tasks in bookings {
        model.post(Constraint::disjunctive(tasks))?;
    }

    let best = model.minimize(makespan)?.into_result()?;
    for (job, machine, start, chosen) in plan {
        if best.solution[chosen] {
            println!("job {} goes on the {} at hour {}", job + 1, MACHINES[machine], best.solution[start]);
        }
    }
    println!("all is done after {} hours", best.objective);
    Ok(())
}
