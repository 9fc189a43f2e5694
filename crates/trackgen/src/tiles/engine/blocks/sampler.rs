//! The proposals of the Markov chain.

use crate::tiles::engine::blocks::block::Gates;
use crate::tiles::engine::blocks::filling::{Filling, Fillings};
use crate::tiles::engine::plan::Plan;
use crate::tiles::model::supply::PieceSet;
use crate::tiles::model::tile::Piece;
use search_support::random::Rng;

/// Draws fillings with about the wanted shares of pieces, so that the energy has little left to correct.
pub(super) struct Sampler {
    fillings: &'static Fillings,
    /// For each set of gates, the running total of the weights of its fillings.
    totals: Vec<Vec<f32>>,
}

impl Sampler {
    pub fn new(plan: &Plan, target: PieceSet) -> Self {
        let tile_weights = Piece::ALL.map(|piece| {
            let share = target.count(piece) as f32 / plan.cells.max(1) as f32;
            // Even an unwanted piece is drawn now and then, since the way to a better track may lead through it.
            let floor = if plan.wants(piece) { 0.03 } else { 0.01 };
            (share + floor) / f32::from(piece.orientations())
        });
        let fillings = Fillings::for_goal(plan.goal);
        let add = |total: &mut f32, filling: &Filling| {
            *total += filling.tiles.iter().map(|tile| tile_weights[tile.piece() as usize]).product::<f32>();
            Some(*total)
        };
        let totals = (0..=Gates::MAX).map(|gates| fillings.using(gates).iter().scan(0.0, add).collect()).collect();
        Self { fillings, totals }
    }

    pub fn draw(&self, gates: Gates, rng: &mut Rng) -> Option<&'static Filling> {
        let totals = &self.totals[usize::from(gates)];
        let threshold = rng.unit() as f32 * totals.last()?;
        self.fillings.using(gates).get(totals.partition_point(|&total| total < threshold))
    }
}
