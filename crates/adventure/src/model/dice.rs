//! The source of a game's luck.

use crate::model::parts::Percent;
use search_support::random::Rng;

/// Seeded dice. Each roll draws the seed of the next, so one number is all that a save must hold.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Dice {
    pub seed: u64,
}

impl Dice {
    /// Whether a chance comes off.
    pub fn roll(&mut self, Percent(chance): Percent) -> bool {
        let mut rng = Rng::new(self.seed);
        self.seed = rng.bits();
        rng.below(100) < u64::from(chance)
    }
}
