//! The order of values that makes the solver follow a mix, which no constraint states.

use crate::tiles::engine::constraints::variables::{FreeCell, TILES};
use crate::tiles::engine::plan::Plan;
use crate::tiles::model::tile::Piece;
use csp::ValueOrder;
use search_support::random::Rng;

/// The most by which the seed can favour a tile, in pieces.
const NOISE: f64 = 3.0;

/// Prefers the piece that is furthest behind its share of the cells decided so far, with noise from the seed.
pub(super) fn following_target(plan: &Plan, cells: &[FreeCell]) -> ValueOrder {
    let vars: Vec<_> = cells.iter().map(|cell| cell.tile).collect();
    let shares = Piece::ALL.map(|piece| f64::from(plan.target.count(piece)) / f64::from(plan.cells.max(1)));
    let (seed, wanted) = (plan.seed, Piece::ALL.map(|piece| plan.wants(piece)));
    ValueOrder::custom(move |domains, var| {
        let mut counts = [0.0; Piece::ALL.len()];
        for value in vars.iter().filter_map(|&var| domains.value(var)) {
            counts[TILES[value as usize].piece() as usize] += 1.0;
        }
        let decided: f64 = counts.iter().sum();
        // A cell's noise is the same whenever the search comes back to it.
        let mut rng = Rng::for_job(seed, var.index() as u64);
        let noise = Vec::from_iter(TILES.iter().map(|_| NOISE * rng.unit()));
        let preference = |value: i64| {
            let piece = TILES[value as usize].piece() as usize;
            let shortfall = shares[piece] * (decided + 1.0) - counts[piece];
            if wanted[piece] { shortfall + noise[value as usize] } else { f64::MIN }
        };
        domains.values(var).max_by(|&a, &b| preference(a).total_cmp(&preference(b))).unwrap_or_default()
    })
}
