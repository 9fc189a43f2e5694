//! Finds the wishes that keep a meeting from taking place, and what a proposed hour would break.

use csp::{Budget, Constraint, Diagnosis, Model};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut model = Model::new();
    let hour = model.int_var(9..=17);
    model.post_named("not over lunch", hour.differs_from(13))?;
    model.post_named("not first thing", hour.at_least(10))?;
    model.post_named("the room is free", Constraint::member(hour, [9, 13, 16]))?;
    model.post_named("before the train", hour.at_most(15))?;
    model.post_named("within office hours", hour.at_most(17))?;

    match model.diagnose_with(&Budget::default()) {
        Diagnosis::Solvable(solution) => println!("meet at {}", solution[hour]),
        Diagnosis::Conflict(names) => println!("these cannot all hold: {}", names.join(", ")),
        Diagnosis::Stopped { reason, .. } => return Err(reason.into()),
    }
    for violation in model.check([(hour, 16)])? {
        println!("at 16, {violation}");
    }
    Ok(())
}
