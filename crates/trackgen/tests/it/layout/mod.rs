//! Tests of `trackgen::layout`.

mod describing;
mod designing;
mod files;
mod loops;
mod plain;
mod stopping;

use trackgen::layout::{Catalogue, Inventory};

fn inventory(system: &str, pieces: &str) -> Inventory {
    Inventory::parse(&Catalogue::built_in(system).unwrap(), pieces).unwrap()
}
