//! Reads a track file, says what is wrong with the track, and mends it.

use std::error::Error;
use trackgen::tiles::{Cell, Piece, Tile, Track};

const FILE: &str = "
    curve:1  rsplit:1  lsplit:3    curve:2
    curve:0  rsplit:3  straight:1  curve:3
";

fn main() -> Result<(), Box<dyn Error>> {
    let mut track: Track = FILE.parse()?;
    report(&track);

    track.set(Cell::new(3, 1), Tile::new(Piece::LeftSplit, 1))?;
    report(&track);
    Ok(())
}

fn report(track: &Track) {
    print!("{}", track.to_unicode());
    println!("components: {}", track.component_count());
    for end in track.loose_ends() {
        println!("loose end at the {} of {}", end.edge, end.cell);
    }
    for trap in track.traps() {
        let mut cells: Vec<String> = trap.iter().map(|step| step.cell().to_string()).collect();
        cells.dedup();
        println!("a train is trapped in {}", cells.join(" "));
    }
    println!("strongly connected: {}\n", track.is_strongly_connected());
}
