//! A track under local search, whose cost follows each change in constant time.
//!
//! The cost is a price for each loose end, and one for each piece by which a count is outside the tolerance. Counts
//! move freely inside it, which lets a loose end wander until it meets another.

use crate::tiles::engine::metering::visit_all;
use crate::tiles::engine::plan::Plan;
use crate::tiles::engine::worklist::Worklist;
use crate::tiles::model::edge::Edge;
use crate::tiles::model::grid::Slot;
use crate::tiles::model::supply::PieceSet;
use crate::tiles::model::tile::{Piece, Tile};
use crate::tiles::model::track::Track;
use search_support::StopReason;
use search_support::meter::Meter;
use search_support::random::Rng;

/// What local search lowers.
pub(super) type Cost = i64;

const LOOSE_END: Cost = 20;
/// More than a change of one tile can gain in loose ends, so that a count within the tolerance stays there.
const EXCESS: Cost = 5 * LOOSE_END;

#[derive(Clone)]
pub(super) struct Draft<'a> {
    plan: &'a Plan<'a>,
    track: Track,
    /// Those in the free cells.
    pieces: PieceSet,
    tolerance: u32,
    loose_ends: Cost,
    cost: Cost,
    /// The free slots that have a loose end on one of their edges.
    conflicts: Worklist,
}

impl<'a> Draft<'a> {
    /// The pieces of the target, shuffled and turned at random.
    pub fn random(plan: &'a Plan<'a>, tolerance: u32, rng: &mut Rng, meter: &mut Meter) -> Result<Self, StopReason> {
        let cells = plan.cells as usize;
        let mut tiles = Vec::with_capacity(cells);
        visit_all(plan.target.iter(), meter, |piece| tiles.push(Tile::new(piece, rng.below(4) as u8)))?;
        // A mix with no weight has an empty target.
        let blanks = plan.target.count(Piece::Blank) + (cells - tiles.len()) as u32;
        let pieces = plan.target.with_count(Piece::Blank, blanks);
        tiles.resize(cells, Tile::BLANK);
        // The Fisher-Yates shuffle, written out so that it can be stopped.
        visit_all((1..cells).rev(), meter, |last| tiles.swap(last, rng.index(last + 1)))?;
        let track = plan.filled(tiles, meter)?;

        let mut loose_ends = 0;
        visit_all(track.loose_ends(), meter, |_| loose_ends += 1)?;
        let mut conflicts = Worklist::new(plan);
        visit_all(plan.free_slots(), meter, |slot| conflicts.insert(slot))?;
        let mut draft = Self { plan, track, pieces, tolerance, loose_ends, cost: 0, conflicts };
        draft.set_tolerance(tolerance);
        Ok(draft)
    }

    pub fn set_tolerance(&mut self, tolerance: u32) {
        self.tolerance = tolerance;
        self.cost = LOOSE_END * self.loose_ends + Piece::ALL.into_iter().map(|piece| self.price(piece)).sum::<Cost>();
    }

    pub fn track(&self) -> &Track {
        &self.track
    }

    pub fn into_track(self) -> Track {
        self.track
    }

    pub fn cost(&self) -> Cost {
        self.cost
    }

    pub fn loose_ends(&self) -> usize {
        self.loose_ends as usize
    }

    /// How many pieces are over their target counts.
    pub fn surplus(&self) -> u32 {
        Piece::ALL.into_iter().map(|piece| self.pieces.count(piece).saturating_sub(self.plan.target.count(piece))).sum()
    }

    /// Whether there is no loose end, and each count is within the tolerance.
    pub fn is_settled(&self) -> bool {
        self.loose_ends == 0 && Piece::ALL.into_iter().all(|piece| self.error(piece) <= self.tolerance)
    }

    /// The number of loose ends on the edges of a slot, were this tile in it.
    pub fn misfit(&self, slot: Slot) -> impl Fn(Tile) -> u32 + use<> {
        let awaited = self.track.awaited(slot);
        move |tile| tile.edges().distance(awaited)
    }

    /// A free slot with a loose end on one of its edges.
    pub fn conflicted_slot(&mut self, rng: &mut Rng) -> Option<Slot> {
        let track = &self.track;
        self.conflicts.draw(rng, |slot| track.tile_at(slot).edges() != track.awaited(slot))
    }

    /// Notes that a change to this slot is there to stay, and so may have left loose ends around it.
    pub fn note_change(&mut self, slot: Slot) {
        let size = self.track.size();
        for slot in Edge::ALL.map(|edge| size.step(slot, edge)).into_iter().chain([slot]) {
            if self.plan.is_free(slot) {
                self.conflicts.insert(slot);
            }
        }
    }

    /// Puts a tile in a free slot, and returns the one that was there.
    pub fn replace(&mut self, slot: Slot, new: Tile) -> Tile {
        let (misfit, old) = (self.misfit(slot), self.track.swap_tile(slot, new));
        let loosened = Cost::from(misfit(new)) - Cost::from(misfit(old));
        self.loose_ends += loosened;
        self.cost += LOOSE_END * loosened;
        self.recount(old.piece(), self.pieces.count(old.piece()) - 1);
        self.recount(new.piece(), self.pieces.count(new.piece()) + 1);
        old
    }

    fn recount(&mut self, piece: Piece, count: u32) {
        self.cost -= self.price(piece);
        self.pieces = self.pieces.with_count(piece, count);
        self.cost += self.price(piece);
    }

    fn error(&self, piece: Piece) -> u32 {
        self.pieces.count(piece).abs_diff(self.plan.target.count(piece))
    }

    fn price(&self, piece: Piece) -> Cost {
        EXCESS * Cost::from(self.error(piece).saturating_sub(self.tolerance))
    }
}

#[cfg(test)]
mod tests {
    use super::{Cost, Draft, LOOSE_END};
    use crate::goal::Goal;
    use crate::tiles::engine::plan::Plan;
    use crate::tiles::model::edge::Edge;
    use crate::tiles::model::grid::{End, Size};
    use crate::tiles::model::supply::{Mix, Supply};
    use crate::tiles::model::tile::{Piece, Tile};
    use crate::tiles::model::track::{Square, Track};
    use proptest::prelude::*;
    use proptest::sample::Index;
    use search_support::Budget;
    use search_support::meter::Meter;
    use search_support::random::Rng;

    proptest! {
        #[test]
        fn incremental_cost_equals_recomputed_cost(
            (width, height) in (2..7u32, 2..7u32),
            pieces in prop::collection::vec(prop::sample::select(&Piece::ALL[..]), 1..12),
            (pin, pinned, seed) in any::<(Index, Index, u64)>(),
            changes: Vec<(Index, Index)>,
        ) {
            let size = Size::new(width, height).unwrap();
            let (cells, tiles): (Vec<_>, Vec<_>) = (size.cells().collect(), Tile::all().collect());
            let mut template = Track::empty(size);
            template.set(*pin.get(&cells), Square::Tile(*pinned.get(&tiles))).unwrap();
            template.add_exit(End { cell: cells[0], edge: Edge::Top }).unwrap();
            let supply = Supply::Unlimited(Mix::new(pieces.into_iter().collect()));
            let plan = Plan::new(&template, supply, Goal::Connected, seed).unwrap();
            let mut meter = Meter::new(&Budget::default());
            let mut draft = Draft::random(&plan, 2, &mut Rng::new(seed), &mut meter).unwrap();
            let slots = Vec::from_iter(plan.free_slots());
            for (slot, tile) in changes {
                draft.replace(*slot.get(&slots), *tile.get(&tiles));
                prop_assert_eq!(draft.pieces, slots.iter().map(|&slot| draft.track.tile_at(slot).piece()).collect());
                prop_assert_eq!(draft.loose_ends(), draft.track.loose_ends().count());
                let prices: Cost = Piece::ALL.into_iter().map(|piece| draft.price(piece)).sum();
                prop_assert_eq!(draft.cost, LOOSE_END * draft.loose_ends + prices);
            }
        }
    }
}
