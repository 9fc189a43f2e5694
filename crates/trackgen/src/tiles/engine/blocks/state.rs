//! A track with no loose end, and the basic move that keeps it so.

use crate::network::Network;
use crate::tiles::engine::blocks::block::{Block, gates_of};
use crate::tiles::engine::blocks::counts::{Counts, Energy};
use crate::tiles::engine::blocks::filling::{Filling, Fillings};
use crate::tiles::engine::blocks::sampler::Sampler;
use crate::tiles::engine::blocks::survey::Surveyor;
use crate::tiles::engine::fullest::FullestTrack;
use crate::tiles::engine::metering::visit_all;
use crate::tiles::engine::plan::Plan;
use crate::tiles::engine::worklist::Worklist;
use crate::tiles::model::edge::Edge;
use crate::tiles::model::grid::Slot;
use crate::tiles::model::supply::PieceSet;
use crate::tiles::model::tile::Tile;
use crate::tiles::model::track::Track;
use fixedbitset::FixedBitSet;
use search_support::StopReason;
use search_support::meter::Meter;
use search_support::random::Rng;

/// A rise in energy that is too unlikely to be accepted to be worth a random number.
const HOPELESS_RISE: Energy = 20.0;

/// The state of the Markov chain. Every change goes through [`put`](Self::put), which keeps the counts in step.
pub(super) struct State<'a> {
    pub plan: &'a Plan<'a>,
    pub track: Track,
    pub counts: Counts,
    pub rng: Rng,
    /// The slots whose tiles may change.
    pub changeable: FixedBitSet,
    pub fillings: &'static Fillings,
    pub surveyor: Surveyor,
    /// Both sides of each port of the part that is being spliced; otherwise empty.
    pub in_part: FixedBitSet,
    /// The slots that hold a piece that the supply lacks.
    unwanted: Worklist,
    sampler: Sampler,
}

/// A filling that could take a block's place.
#[derive(Clone, Copy)]
pub(super) struct Proposal {
    pub filling: &'static Filling,
    pub rise: Energy,
}

impl<'a> State<'a> {
    pub fn new(plan: &'a Plan<'a>, FullestTrack { track, changeable }: FullestTrack) -> Self {
        Self {
            plan,
            counts: Counts::new(plan, plan.free_slots().map(|slot| track.tile_at(slot))),
            rng: Rng::new(plan.seed),
            changeable,
            fillings: Fillings::for_goal(plan.goal),
            surveyor: Surveyor::new(plan.goal, &track),
            in_part: FixedBitSet::with_capacity(track.port_bound()),
            unwanted: Worklist::new(plan),
            sampler: Sampler::new(plan, plan.target),
            track,
        }
    }

    pub fn aim_at(&mut self, target: PieceSet) {
        self.counts.aim_at(target);
        self.sampler = Sampler::new(self.plan, target);
    }

    /// Finds the unwanted pieces of the starting track.
    pub fn list_unwanted(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        let plan = self.plan;
        visit_all(plan.free_slots(), meter, |slot| self.list_if_unwanted(slot))
    }

    fn list_if_unwanted(&mut self, slot: Slot) {
        if self.counts.is_unwanted(self.track.tile_at(slot).piece()) && self.changeable[slot.index()] {
            self.unwanted.insert(slot);
        }
    }

    /// A block on or next to an unwanted piece.
    pub fn block_near_unwanted(&mut self) -> Option<Block> {
        let (counts, track) = (&self.counts, &self.track);
        let slot = self.unwanted.draw(&mut self.rng, |slot| counts.is_unwanted(track.tile_at(slot).piece()))?;
        let beside = track.size().step(slot, Edge::ALL[self.rng.index(4)]);
        let chosen = if self.changeable[beside.index()] && self.rng.below(2) == 0 { beside } else { slot };
        Some(self.block_around(chosen))
    }

    /// One of the four blocks that hold the slot.
    pub fn block_around(&mut self, slot: Slot) -> Block {
        Block::around(slot, self.rng.index(4), self.track.size())
    }

    /// Whether these tiles leave all that may not change as it is.
    pub fn may_take(&self, block: Block, tiles: [Tile; 4]) -> bool {
        let is_allowed = |slot: Slot, tile: Tile| self.changeable[slot.index()] || self.track.tile_at(slot) == tile;
        block.slots.iter().zip(tiles).all(|(&slot, tile)| is_allowed(slot, tile))
    }

    pub fn put(&mut self, slot: Slot, tile: Tile) {
        let old = self.track.swap_tile(slot, tile);
        self.counts.exchange(old, tile);
        self.list_if_unwanted(slot);
    }

    pub fn fill(&mut self, block: Block, tiles: [Tile; 4]) {
        block.slots.into_iter().zip(tiles).for_each(|(slot, tile)| self.put(slot, tile));
    }

    /// Metropolis's rule.
    pub fn accepts(&mut self, rise: Energy) -> bool {
        rise <= 0.0 || (rise < HOPELESS_RISE && (self.rng.unit() as f32) < libm::expf(-rise))
    }

    /// Another filling for the block, if the energy accepts the one that is drawn.
    pub fn propose(&mut self, block: Block) -> Option<Proposal> {
        let old = block.tiles(&self.track);
        let filling = self.sampler.draw(gates_of(old), &mut self.rng).filter(|new| new.tiles != old)?;
        let rise = self.counts.rise(old, filling.tiles);
        if !self.accepts(rise) {
            return None;
        }
        // The first test is the usual case, and saves the divisions of the second.
        let is_inside =
            block.slots.iter().all(|slot| self.changeable[slot.index()]) || block.is_inside(self.track.size());
        (is_inside && self.may_take(block, filling.tiles)).then_some(Proposal { filling, rise })
    }

    /// Tries a move with no regard for connectivity.
    pub fn refill_freely(&mut self, block: Block) {
        if let Some(proposal) = self.propose(block) {
            self.fill(block, proposal.filling.tiles);
        }
    }
}
