//! Counts the loops that boxes of Duplo track make, and lists those of one box.

use std::error::Error;
use trackgen::Budget;
use trackgen::layout::{Catalogue, Inventory, Loops};

fn main() -> Result<(), Box<dyn Error>> {
    let (duplo, budget) = (Catalogue::duplo(), Budget::default());

    for curves in [12, 16, 20] {
        let loops = Loops::new(Inventory::new(&duplo, [("curve", curves), ("straight", 4)])?)?;
        println!("Loops of {curves} curves and 4 straights: {}", loops.count_with(&budget));
    }

    let loops = Loops::new(Inventory::parse(&duplo, "curve=12, straight=4")?)?;
    for layout in loops.layouts_with(&budget) {
        // An error would mean that the budget ran out before the list was complete.
        let layout = layout?;
        print!("\nOn {} mm:\n{}", layout.floor(), layout.to_steps());
    }
    Ok(())
}
