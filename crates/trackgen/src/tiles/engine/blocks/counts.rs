//! The errors in the counts of pieces, and the energy that they give.
//!
//! The energy is a stiffness times the sum of the squared errors, plus a price for each piece that is not wanted at
//! all. It is in units of the temperature.

use crate::tiles::engine::plan::Plan;
use crate::tiles::model::supply::PieceSet;
use crate::tiles::model::tile::{Piece, Tile};
use crate::tiles::model::track::Track;

pub(super) type Energy = f32;

/// A value for each piece, and one more so that arithmetic on them fills a vector.
type PerPiece<T> = [T; 8];

/// A track that meets all of a request but its mix.
pub(super) struct Approximation {
    pub track: Track,
    /// The greatest error in its counts.
    pub error: u32,
}

pub(super) struct Counts {
    target: PieceSet,
    /// Each count less its target.
    errors: PerPiece<i32>,
    /// 1 for the pieces that the supply lacks, and 0 for the others.
    lacking: PerPiece<Energy>,
    stiffness: Energy,
    price: Energy,
}

impl Counts {
    /// Counts the tiles, against a target of none.
    pub fn new(plan: &Plan, tiles: impl Iterator<Item = Tile>) -> Self {
        let (mut errors, mut lacking) = ([0; 8], [0.0; 8]);
        tiles.for_each(|tile| errors[tile.piece() as usize] += 1);
        Piece::ALL.into_iter().filter(|&piece| !plan.wants(piece)).for_each(|piece| lacking[piece as usize] = 1.0);
        Self { target: PieceSet::default(), errors, lacking, stiffness: 0.0, price: 0.0 }
    }

    pub fn aim_at(&mut self, target: PieceSet) {
        for piece in Piece::ALL {
            self.errors[piece as usize] += self.target.count(piece) as i32 - target.count(piece) as i32;
        }
        self.target = target;
    }

    /// Scales the energy so that one piece of the kind that is furthest out is worth about `weight`.
    pub fn set_weight(&mut self, weight: Energy, stiffest: Energy) {
        // The slope of a squared error is twice the error.
        self.stiffness = (weight / (2 * self.worst_error()).max(1) as Energy).min(stiffest);
        self.price = weight;
    }

    pub fn worst_error(&self) -> u32 {
        self.errors.iter().fold(0, |worst, error| worst.max(error.unsigned_abs()))
    }

    /// How many pieces are over their target counts.
    pub fn surplus(&self) -> u32 {
        self.errors.iter().map(|&error| error.max(0) as u32).sum()
    }

    pub fn is_unwanted(&self, piece: Piece) -> bool {
        self.lacking[piece as usize] > 0.0
    }

    /// How many of this piece are in use, if it is unwanted.
    pub fn unwanted(&self, piece: Piece) -> u32 {
        if self.is_unwanted(piece) { self.errors[piece as usize].unsigned_abs() } else { 0 }
    }

    pub fn all_unwanted(&self) -> u32 {
        Piece::ALL.into_iter().map(|piece| self.unwanted(piece)).sum()
    }

    /// The rise in energy if `new` took the place of `old`.
    pub fn rise(&self, old: [Tile; 4], new: [Tile; 4]) -> Energy {
        let (old, new) = (count_pieces(old), count_pieces(new));
        let rises: PerPiece<Energy> = std::array::from_fn(|piece| {
            let change = Energy::from(new[piece]) - Energy::from(old[piece]);
            // (error + change)² - error² = change × (2 error + change)
            let slope = self.stiffness * (2.0 * self.errors[piece] as Energy + change);
            change * (slope + self.price * self.lacking[piece])
        });
        rises.iter().sum()
    }

    pub fn exchange(&mut self, old: Tile, new: Tile) {
        self.errors[old.piece() as usize] -= 1;
        self.errors[new.piece() as usize] += 1;
    }
}

/// Adds them up in the bytes of one word, which stays in a register.
#[inline]
fn count_pieces(tiles: [Tile; 4]) -> PerPiece<u8> {
    tiles.iter().map(|tile| 1u64 << (8 * tile.piece() as u32)).sum::<u64>().to_le_bytes()
}
