//! A track with no loose end, and the moves that keep it so.

use super::block::{Block, Filling, Fillings, each, gates_of};
use super::survey::Surveyor;
use super::tally::{Dealer, Energy, Tally};
use crate::network::{Network, Port};
use crate::tiles::design::Plan;
use crate::tiles::design::metering::{spend_gradually, visit_all};
use crate::tiles::design::scaffold::Scaffold;
use crate::tiles::grid::{Slot, place};
use crate::tiles::{Edge, PieceSet, Tile, Track};
use fixedbitset::FixedBitSet;
use search_support::StopReason;
use search_support::meter::Meter;
use search_support::random::Rng;

/// The least bound of a survey.
const NEAR: usize = 24;
/// The most blocks that are surveyed for one splice.
const SURVEYS: usize = 16;
/// A splice takes the best of this many blocks that would serve, unless one costs nothing.
const CHOICES: usize = 4;

pub(super) struct Loom<'a> {
    pub plan: &'a Plan<'a>,
    pub track: Track,
    pub tally: Tally,
    pub rng: Rng,
    /// Every slot that holds an unwanted piece, and some that did.
    intruders: Vec<Slot>,
    listed: FixedBitSet,
    open: FixedBitSet,
    fillings: &'static Fillings,
    dealer: Dealer,
    surveyor: Surveyor,
    /// Both sides of each port of the part that is being spliced.
    marked: FixedBitSet,
}

/// A filling that joins a stray part to another.
struct Splice {
    block: Block,
    tiles: [Tile; 4],
    rise: Energy,
}

impl<'a> Loom<'a> {
    pub fn new(plan: &'a Plan<'a>, Scaffold { track, open }: Scaffold) -> Self {
        Self {
            plan,
            tally: Tally::new(plan, plan.free_slots().map(|slot| track.tile_at(slot))),
            rng: Rng::new(plan.seed),
            intruders: Vec::with_capacity(plan.cells as usize),
            listed: FixedBitSet::with_capacity(open.len()),
            open,
            fillings: Fillings::for_goal(plan.goal),
            dealer: Dealer::new(plan, plan.target),
            surveyor: Surveyor::new(plan.goal, &track),
            marked: FixedBitSet::with_capacity(track.port_bound()),
            track,
        }
    }

    pub fn aim_at(&mut self, target: PieceSet) {
        self.tally.aim_at(target);
        self.dealer = Dealer::new(self.plan, target);
    }

    pub fn list_intruders(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        let plan = self.plan;
        visit_all(plan.free_slots(), meter, |slot| self.list(slot))
    }

    fn list(&mut self, slot: Slot) {
        if self.tally.is_unwanted(self.track.tile_at(slot).piece())
            && self.open[slot.index()]
            && !self.listed.put(slot.index())
        {
            self.intruders.push(slot);
        }
    }

    /// A block on or next to an unwanted piece.
    pub fn block_near_intruder(&mut self) -> Option<Block> {
        loop {
            let index = self.rng.index(self.intruders.len());
            let slot = *self.intruders.get(index)?;
            if self.tally.is_unwanted(self.track.tile_at(slot).piece()) {
                let next = self.track.size().step(slot, Edge::ALL[self.rng.index(4)]);
                let slot = if self.open[next.index()] && self.rng.below(2) == 0 { next } else { slot };
                return Some(self.block_around(slot));
            }
            self.listed.remove(self.intruders.swap_remove(index).index());
        }
    }

    pub fn block_around(&mut self, slot: Slot) -> Block {
        Block::around(slot, self.rng.index(4), self.track.size())
    }

    /// Whether the block lies within the grid, so that its own tiles show which gates are in use.
    fn is_inside(&self, block: Block) -> bool {
        let size = self.track.size();
        size.contains(size.cell(block.0[0])) && size.contains(size.cell(block.0[2]))
    }

    fn may_take(&self, block: Block, tiles: [Tile; 4]) -> bool {
        block.0.iter().zip(tiles).all(|(&slot, tile)| self.open[slot.index()] || self.track.tile_at(slot) == tile)
    }

    fn put(&mut self, slot: Slot, tile: Tile) {
        self.tally.exchange(self.track.swap_tile(slot, tile), tile);
        self.list(slot);
    }

    fn fill(&mut self, block: Block, tiles: [Tile; 4]) {
        block.0.into_iter().zip(tiles).for_each(|(slot, tile)| self.put(slot, tile));
    }

    /// Metropolis's rule.
    fn accepts(&mut self, rise: Energy) -> bool {
        rise <= 0.0 || rise < 20.0 && (self.rng.unit() as f32) < libm::expf(-rise)
    }

    /// Another filling for the block, which the energy accepts, and the rise that it brings.
    fn propose(&mut self, block: Block) -> Option<(&'static Filling, Energy)> {
        let old = block.tiles(&self.track);
        let new = self.dealer.draw(gates_of(old), &mut self.rng).filter(|new| new.tiles != old)?;
        let rise = self.tally.rise(old, new.tiles);
        let inside = |loom: &Self| block.0.iter().all(|slot| loom.open[slot.index()]) || loom.is_inside(block);
        (self.accepts(rise) && inside(self) && self.may_take(block, new.tiles)).then_some((new, rise))
    }

    /// Tries a move with no regard for connectivity.
    pub fn stir(&mut self, block: Block) {
        if let Some((new, _)) = self.propose(block) {
            self.fill(block, new.tiles);
        }
    }

    /// Tries a move that cuts nothing off, or one that cuts off a small part and splices it back somewhere else.
    pub fn polish(&mut self, block: Block, meter: &mut Meter) -> Result<(), StopReason> {
        let Some((new, rise)) = self.propose(block) else { return Ok(()) };
        let old = self.fillings.of(block.tiles(&self.track));
        if new.covers(old) {
            self.fill(block, new.tiles);
            return Ok(());
        }
        // A survey costs as much as many moves, so few are spent on moves that gain nothing.
        if new.has_trap || rise >= 0.0 && self.rng.below(8) > 0 {
            return Ok(());
        }
        // Each doubling of the bound is half as likely, so that every scale gets the same work.
        let bound = NEAR << self.rng.bits().trailing_zeros().min(8);
        let survey = self.surveyor.survey(&self.track, block, bound, meter)?;
        let (before, after) = (survey.judge(old), survey.judge(new));
        if !after.keeps_ways_of(before) {
            return Ok(());
        }
        if after.harm <= before.harm {
            self.fill(block, new.tiles);
        } else if let Some(gate) = each(after.cut_off).next() {
            self.fill(block, new.tiles);
            let part = self.surveyor.beyond(&self.track, block.gate_port(gate), 2 * bound, meter)?;
            match self.find_splice(&part, meter)? {
                Some(splice) if self.accepts(rise + splice.rise) => self.fill(splice.block, splice.tiles),
                _ => self.fill(block, old.tiles),
            }
        }
        Ok(())
    }

    /// Joins a stray part to its neighbour, and tells whether it found a way.
    pub fn splice(&mut self, part: &[Port], meter: &mut Meter) -> Result<bool, StopReason> {
        Ok(self.find_splice(part, meter)?.map(|splice| self.fill(splice.block, splice.tiles)).is_some())
    }

    fn mark(&mut self, part: &[Port], marked: bool) {
        for &port in part {
            self.marked.set(port.index(), marked);
            self.marked.set(self.track.size().across(port).index(), marked);
        }
    }

    fn find_splice(&mut self, part: &[Port], meter: &mut Meter) -> Result<Option<Splice>, StopReason> {
        // Beyond a gate that is an exit there is no track to splice.
        if part.is_empty() {
            return Ok(None);
        }
        self.mark(part, true);
        let (mut best, mut surveys, mut choices) = (None::<Splice>, 0, 0);
        let picks = 4 * part.len();
        for pick in 0..picks + SURVEYS / 4 {
            meter.spend(1)?;
            let slot = place(part[self.rng.index(part.len())]).0;
            let block = self.block_around(slot);
            let tiles = block.tiles(&self.track);
            // The last few need touch no other part: a part that runs only one way must be joined to its own reverse.
            let touches = each(gates_of(tiles)).any(|gate| !self.marked[block.gate_port(gate).index()]);
            if !(touches || pick >= picks) || !self.is_inside(block) {
                continue;
            }
            let survey = self.surveyor.survey(&self.track, block, 2 * part.len() + NEAR, meter)?;
            let (before, mut serves) = (survey.judge(self.fillings.of(tiles)), false);
            for new in self.fillings.using(gates_of(tiles)).iter().filter(|_| before.harm > 0) {
                meter.spend(1)?;
                // The noise chooses among equals.
                let rise = self.tally.rise(tiles, new.tiles) + self.rng.unit() as Energy / 8.0;
                if best.as_ref().is_none_or(|best| rise < best.rise) && self.may_take(block, new.tiles) {
                    let after = survey.judge(new);
                    if after.harm < before.harm && after.keeps_ways_of(before) {
                        (best, serves) = (Some(Splice { block, tiles: new.tiles, rise }), true);
                    }
                }
            }
            surveys += 1;
            choices += usize::from(serves || best.is_some());
            if surveys == SURVEYS || choices == CHOICES || best.as_ref().is_some_and(|best| best.rise < 0.5) {
                break;
            }
        }
        self.mark(part, false);
        Ok(best)
    }

    /// Takes up every component but the largest and those that a pin or an exit holds.
    pub fn clear_islands(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        let partition = self.track.weak_components(|| meter.spend(1))?;
        let largest = partition.parts().max_by_key(|part| part.len()).map(|part| part[0]);
        for part in partition.parts().filter(|part| Some(part[0]) != largest) {
            if part.iter().all(|&port| self.open[place(port).0.index()] && self.track.mate(port).is_some()) {
                for (slot, edge) in part.iter().map(|&port| place(port)) {
                    let tile = self.track.tile_at(slot);
                    if tile.uses(edge) {
                        let rest =
                            tile.joined(edge).iter().fold(tile.edges().toggled(edge), |rest, edge| rest.toggled(edge));
                        self.put(slot, Tile::using(rest).unwrap_or(Tile::BLANK));
                    }
                }
                spend_gradually(part.len() as u64, meter)?;
            }
        }
        Ok(())
    }
}
