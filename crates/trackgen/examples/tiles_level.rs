//! Generates a level in two chunks, each with a lake, that meet at exits agreed beforehand.

use std::error::Error;
use trackgen::Budget;
use trackgen::tiles::{Cell, Design, Edge, End, Goal, Size, Square, Track};

const WIDTH: u32 = 10;
const HEIGHT: u32 = 8;
/// The rows in which track crosses from one chunk to the other.
const CROSSINGS: [u32; 2] = [2, 7];

fn main() -> Result<(), Box<dyn Error>> {
    let west = chunk(WIDTH, Edge::Right, 1)?;
    let east = chunk(1, Edge::Left, 2)?;

    let size = Size::new(2 * WIDTH, HEIGHT)?;
    let square = |Cell { x, y }| if x <= WIDTH { west.get(Cell::new(x, y)) } else { east.get(Cell::new(x - WIDTH, y)) };
    let level = Track::new(size, size.cells().map(square));
    print!("{}", level.to_unicode());
    println!("strongly connected: {}", level.is_strongly_connected());
    Ok(())
}

/// A chunk whose exits are at this edge of this column.
fn chunk(column: u32, edge: Edge, seed: u64) -> Result<Track, Box<dyn Error>> {
    let mut template = Track::empty(Size::new(WIDTH, HEIGHT)?);
    for (x, y) in [(5, 4), (6, 4), (5, 5), (6, 5)] {
        template.set(Cell::new(x, y), Square::Barrier)?;
    }
    for row in CROSSINGS {
        template.add_exit(End { cell: Cell::new(column, row), edge })?;
    }
    let design = Design::completing(template).with_goal(Goal::StronglyConnected).with_seed(seed);
    Ok(design.generate_with(&Budget::default()).into_result()?)
}
