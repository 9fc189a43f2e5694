//! Moves a train at a steady speed, frame by frame, as a game would.

use std::error::Error;
use trackgen::tiles::{Cell, Point, Track};

const FILE: &str = "
    curve:1  rsplit:1  lsplit:3  curve:2
    curve:0  rsplit:3  lsplit:1  curve:3
";
const CELLS_PER_FRAME: f64 = 0.4;

fn main() -> Result<(), Box<dyn Error>> {
    let track: Track = FILE.parse()?;
    print!("{}", track.to_unicode());

    let mut current = track.moves(Cell::new(1, 1)).next().ok_or("there is no track at the start")?;
    let mut distance = 0.0;
    for frame in 0..20 {
        let Point { x, y } = current.point_at(distance / current.length());
        println!("frame {frame:2}: ({x:.2}, {y:.2})");

        distance += CELLS_PER_FRAME;
        while distance >= current.length() {
            distance -= current.length();
            // At a split, a player would choose. This driver goes straight on.
            current = track.next_moves(current).max_by_key(|next| next.is_straight()).ok_or("the line ends")?;
        }
    }

    let route = track.route().ok_or("the track is not strongly connected")?;
    println!("a tour of all the track, both ways, takes {} moves", route.count());
    Ok(())
}
