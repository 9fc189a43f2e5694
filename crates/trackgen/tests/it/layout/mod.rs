//! Tests of `trackgen::layout`.

mod describing;
mod designing;
mod files;
mod loops;
mod plain;
mod playing;
mod rooms;
mod stopping;

use trackgen::layout::{Catalogue, Inventory, Play};

fn inventory(system: &str, pieces: &str) -> Inventory {
    Inventory::parse(&Catalogue::built_in(system).unwrap(), pieces).unwrap()
}

/// A box whose joints have no play.
fn rigid(system: &str, pieces: &str) -> Inventory {
    Inventory::parse(&Catalogue::built_in(system).unwrap().with_play(Play::NONE), pieces).unwrap()
}
