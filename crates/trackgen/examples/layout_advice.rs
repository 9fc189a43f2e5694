//! Says why a box of track makes no layout, and which pieces to add.

use std::error::Error;
use trackgen::Budget;
use trackgen::layout::{Catalogue, Design, Goal, Inventory};

fn main() -> Result<(), Box<dyn Error>> {
    let owned = Inventory::parse(&Catalogue::brio(), "E=16, A=4, L=1, M=1")?;

    // The train is to run over all the track, both ways, and never reverse.
    let design = Design::new(owned.clone()).with_goal(Goal::StronglyConnected);
    if let Some(obstacle) = design.obstacle() {
        println!("{owned} will not do: {obstacle}.");
    }

    let budget = Budget::default().with_work_limit(5_000_000);
    let layout = design.suggest_with(&budget).into_result()?;
    let to_buy = layout.inventory().without(&owned);
    for (piece, count) in to_buy.iter() {
        println!("Add {count} of {} ({}).", piece.name(), piece.description());
    }
    print!("\nThen build:\n{}", layout.to_steps());
    Ok(())
}
