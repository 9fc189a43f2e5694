//! Generates a railway on which a train can go everywhere, and writes it to railway.svg with a moving train.

use std::error::Error;
use std::time::Duration;
use trackgen::Budget;
use trackgen::tiles::{Design, Goal, Mix, Piece, Size, Supply};

fn main() -> Result<(), Box<dyn Error>> {
    let mix: Mix = "blank=3,straight=5,curve=6,cross=1,lsplit=1,rsplit=1".parse()?;
    let design = Design::new(Size::new(24, 12)?)
        .with_supply(Supply::Unlimited(mix))
        .with_goal(Goal::StronglyConnected)
        .with_seed(7);
    let budget = Budget::default().with_time_limit(Duration::from_secs(10));
    let track = design.generate_with(&budget).into_result()?;

    print!("{}", track.to_unicode());
    let reached = Mix::new(track.pieces());
    for piece in Piece::ALL {
        println!("{piece:9} asked {:4.1}%, got {:4.1}%", 100.0 * mix.share(piece), 100.0 * reached.share(piece));
    }
    std::fs::write("railway.svg", track.to_svg_with_train())?;
    Ok(())
}
