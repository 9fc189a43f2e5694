//! Finds layouts for a box of Brio track and a rug, and prints how to build the best.

use std::error::Error;
use std::time::Duration;
use trackgen::layout::{Catalogue, Design, Floor, Inventory};
use trackgen::{Budget, Outcome};

fn main() -> Result<(), Box<dyn Error>> {
    // Large curves, straights, and a pair of switches.
    let owned = Inventory::parse(&Catalogue::brio(), "E=12, A=4, L=1, M=1")?;
    let design = Design::new(owned.clone()).with_floor(Floor::new(1500, 1200)).with_count(3);

    let budget = Budget::default().with_time_limit(Duration::from_millis(800));
    let layouts = match design.generate_with(&budget) {
        Outcome::Found(layouts) => layouts,
        Outcome::Stopped { reason, partial } => {
            println!("Only {} so far: {reason}.", partial.len());
            partial
        }
        Outcome::Impossible => return Err("these pieces make no layout on this floor".into()),
    };

    for (number, layout) in (1..).zip(&layouts) {
        let left_over = owned.without(&layout.inventory()).total();
        println!("Layout {number} covers {} mm, and leaves {left_over} pieces in the box.", layout.floor());
    }
    if let Some(best) = layouts.first() {
        print!("\nTo build the first:\n{}", best.to_steps());
    }
    Ok(())
}
