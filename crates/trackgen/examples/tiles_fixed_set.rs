//! Counts and lists the tracks that use every tile of a box, or says why there are none.

use std::error::Error;
use trackgen::tiles::{Design, Goal, Size, Supply};
use trackgen::{Budget, Count};

const BOXES: [&str; 3] = ["curve=4,lsplit=2,rsplit=2", "curve=5,straight=2,lsplit=1", "curve=6,lsplit=2"];

fn main() -> Result<(), Box<dyn Error>> {
    let budget = Budget::default().with_work_limit(10_000_000);
    for pieces in BOXES {
        let design = Design::new(Size::new(4, 2)?)
            .with_supply(Supply::Fixed(pieces.parse()?))
            .with_goal(Goal::StronglyConnected);
        match (design.obstacle(), design.count_with(&budget)) {
            (Some(obstacle), _) => println!("{pieces}: {obstacle}"),
            (None, Count::Exact(0)) => println!("{pieces}: a complete search found no track"),
            (None, count) => println!("{pieces}: {count} strongly connected"),
        }
        for track in design.tracks_with(&budget).take(3) {
            print!("{}", track?.to_unicode());
        }
    }
    Ok(())
}
