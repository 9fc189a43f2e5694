//! Checks a world, and shows the author the way to each dead end.

use adventure::{Budget, World};
use std::error::Error;
use std::time::Duration;

const WELL: &str = r#"
format = 1
title = "The Well"
start = "garden"

rooms.garden.exits.down = "well"
rooms.well.exits.up = { to = "garden", when.holding = "rope", otherwise = "The walls are too smooth." }
objects.rope.location = "garden"
objects.ring.location = "well"

[[endings]]
outcome = "win"
when = { at = "garden", holding = "ring" }
"#;

fn main() -> Result<(), Box<dyn Error>> {
    let world: World = WELL.parse()?;
    for warning in world.warnings() {
        println!("warning: {warning}");
    }
    let report = world.check_with(&Budget::default().with_time_limit(Duration::from_secs(5)));

    let win = report.walkthrough().as_ref().into_result()?;
    println!("To win: {}.", win.commands().join(", "));
    for dead_end in report.dead_ends() {
        println!("To get stuck: {}. Then {}.", dead_end.line().commands().join(", "), dead_end.reason());
    }
    if let Some(reason) = report.dead_end().stop_reason() {
        println!("Dead ends are undecided: {reason}.");
    }
    Ok(())
}
