//! The three moves of local search: replace a tile, rotate one, or swap two.

use crate::tiles::engine::local::draft::Draft;
use crate::tiles::engine::plan::Plan;
use crate::tiles::model::grid::Slot;
use crate::tiles::model::tile::{Piece, Tile};
use search_support::random::Rng;

pub(super) struct Mover {
    pub rng: Rng,
    /// In the unit of cost. At 0 no move goes uphill, and at infinity every move is taken.
    pub temperature: f64,
    /// The free slots.
    slots: Vec<Slot>,
    /// What a tile may be replaced with: nothing, for a fixed set.
    spares: Vec<Piece>,
}

impl Mover {
    pub fn new(plan: &Plan) -> Self {
        let spares = Piece::ALL.into_iter().filter(|&piece| !plan.is_exact() && plan.wants(piece)).collect();
        let mut slots = Vec::with_capacity(plan.cells as usize);
        slots.extend(plan.free_slots());
        Self { rng: Rng::new(plan.seed), temperature: 0.0, slots, spares }
    }

    /// Lets blanks stand in where the mix has none.
    pub fn allow_blanks(&mut self) {
        if !self.spares.is_empty() && !self.spares.contains(&Piece::Blank) {
            self.spares.push(Piece::Blank);
        }
    }

    pub fn any_slot(&mut self) -> Option<Slot> {
        self.rng.choose(&self.slots).copied()
    }

    /// A slot at a loose end, or any if there is none.
    pub fn conflicted_slot(&mut self, draft: &mut Draft) -> Option<Slot> {
        draft.conflicted_slot(&mut self.rng).or_else(|| self.any_slot())
    }

    /// Tries one move at this slot: a rotation one time in four, and otherwise a replacement or, with a fixed set, a
    /// swap.
    pub fn try_at(&mut self, draft: &mut Draft, slot: Slot) {
        if self.rng.below(4) == 0 {
            let turned = draft.track().tile_at(slot).turned(1 + self.rng.below(3) as u8);
            self.offer(draft, [(slot, turned)]);
        } else if let Some(&piece) = self.rng.choose(&self.spares) {
            let new = self.fitted(draft, slot, piece);
            self.offer(draft, [(slot, new)]);
        } else {
            self.try_swap(draft, slot);
        }
    }

    /// The other slot is mostly in conflict too, so that one swap can mend both.
    fn try_swap(&mut self, draft: &mut Draft, slot: Slot) {
        let other = if self.rng.below(4) == 0 { self.any_slot() } else { self.conflicted_slot(draft) };
        if let Some(other) = other.filter(|&other| other != slot) {
            let [ours, theirs] = [slot, other].map(|slot| draft.track().tile_at(slot).piece());
            let changes = [(slot, self.fitted(draft, slot, theirs)), (other, self.fitted(draft, other, ours))];
            self.offer(draft, changes);
        }
    }

    /// The piece, turned one of the ways that fit the slot best. A random first way breaks the ties.
    fn fitted(&mut self, draft: &Draft, slot: Slot, piece: Piece) -> Tile {
        let (misfit, first) = (draft.misfit(slot), Tile::new(piece, self.rng.below(4) as u8));
        (0..piece.orientations()).map(|turns| first.turned(turns)).min_by_key(|&tile| misfit(tile)).unwrap_or(first)
    }

    /// Changes distinct cells, and changes them back unless Metropolis's rule accepts.
    fn offer<const N: usize>(&mut self, draft: &mut Draft, changes: [(Slot, Tile); N]) {
        let before = draft.cost();
        let undo = changes.map(|(slot, tile)| (slot, draft.replace(slot, tile)));
        let rise = (draft.cost() - before) as f64;
        let accepted = rise <= 0.0 || self.rng.unit() < libm::exp(-rise / self.temperature);
        for (slot, tile) in undo {
            if accepted {
                draft.note_change(slot);
            } else {
                draft.replace(slot, tile);
            }
        }
    }
}
