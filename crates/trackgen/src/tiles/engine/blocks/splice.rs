//! Getting rid of a stray: by splicing it into a neighbour or, failing that, by taking it up.
//!
//! A splice refills a block where the stray touches other track, as cycles are patched into one tour of a travelling
//! salesman. A survey shows that it cuts nothing else off.

use crate::network::{Network, Port};
use crate::tiles::engine::blocks::block::{Block, gates_of, members};
use crate::tiles::engine::blocks::counts::Energy;
use crate::tiles::engine::blocks::state::State;
use crate::tiles::engine::blocks::survey::LEAST_BOUND;
use crate::tiles::engine::metering::spend_gradually;
use crate::tiles::model::edge::Edges;
use crate::tiles::model::grid::{Slot, locate};
use crate::tiles::model::tile::Tile;
use search_support::StopReason;
use search_support::meter::Meter;

/// The most blocks that are surveyed for one splice.
const MAX_SURVEYS: usize = 16;
/// The most that are surveyed once a splice has been found, counting the block that it was found at.
const MAX_CHOICES: usize = 4;
/// A splice that raises the energy by less than this is taken at once.
const SMALL_RISE: Energy = 0.5;

/// A filling that joins a stray to another part.
pub(super) struct Splice {
    pub block: Block,
    pub tiles: [Tile; 4],
    pub rise: Energy,
}

impl State<'_> {
    /// Joins a stray to its neighbour, and tells whether it found a way.
    pub fn splice(&mut self, part: &[Port], meter: &mut Meter) -> Result<bool, StopReason> {
        let Some(splice) = self.find_splice(part, meter)? else { return Ok(false) };
        self.fill(splice.block, splice.tiles);
        Ok(true)
    }

    /// The cheapest splice at a few random blocks of the part.
    pub fn find_splice(&mut self, part: &[Port], meter: &mut Meter) -> Result<Option<Splice>, StopReason> {
        // Beyond a gate that is an exit there is no track to splice.
        if part.is_empty() {
            return Ok(None);
        }
        self.mark(part, true);
        let (mut best, mut surveys, mut choices) = (None::<Splice>, 0, 0);
        let picks = 4 * part.len();
        for pick in 0..picks + MAX_SURVEYS / 4 {
            meter.spend(1)?;
            let slot = Slot::of(part[self.rng.index(part.len())]);
            let block = self.block_around(slot);
            // The last few need touch no other part: a part that runs only one way must be joined to its own reverse.
            let is_promising = pick >= picks || self.touches_other_part(block);
            if !is_promising || !block.is_inside(self.track.size()) {
                continue;
            }
            self.improve_at(block, 2 * part.len() + LEAST_BOUND, &mut best, meter)?;
            surveys += 1;
            choices += usize::from(best.is_some());
            if surveys == MAX_SURVEYS
                || choices == MAX_CHOICES
                || best.as_ref().is_some_and(|best| best.rise < SMALL_RISE)
            {
                break;
            }
        }
        self.mark(part, false);
        Ok(best)
    }

    fn mark(&mut self, part: &[Port], is_in_part: bool) {
        for &port in part {
            self.in_part.set(port.index(), is_in_part);
            self.in_part.set(self.track.size().across(port).index(), is_in_part);
        }
    }

    fn touches_other_part(&self, block: Block) -> bool {
        members(gates_of(block.tiles(&self.track))).any(|gate| !self.in_part[block.gate_port(gate).index()])
    }

    /// Surveys a block, and replaces `best` with any cheaper filling that leaves less cut off than there is now.
    fn improve_at(
        &mut self,
        block: Block,
        bound: usize,
        best: &mut Option<Splice>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let (fillings, old) = (self.fillings, block.tiles(&self.track));
        let survey = self.surveyor.survey(&self.track, block, bound, meter)?;
        let before = survey.judge(fillings.of(old));
        if before.penalty == 0 {
            return Ok(());
        }
        for new in fillings.using(gates_of(old)) {
            meter.spend(1)?;
            // The noise chooses among equals.
            let rise = self.counts.rise(old, new.tiles) + self.rng.unit() as Energy / 8.0;
            if best.as_ref().is_none_or(|best| rise < best.rise) && self.may_take(block, new.tiles) {
                let after = survey.judge(new);
                if after.penalty < before.penalty && after.keeps_ways_of(before) {
                    *best = Some(Splice { block, tiles: new.tiles, rise });
                }
            }
        }
        Ok(())
    }

    /// Takes up every component but the largest and those that a pin or an exit holds.
    pub fn clear_islands(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        let components = self.track.weak_components(|| meter.spend(1))?;
        // A component goes by its first port.
        let largest = components.parts().max_by_key(|part| part.len()).map(|part| part[0]);
        for part in components.parts().filter(|part| Some(part[0]) != largest) {
            let is_held = |&port: &Port| !self.changeable[Slot::of(port).index()] || self.track.mate(port).is_none();
            if !part.iter().any(is_held) {
                part.iter().for_each(|&port| self.take_up(port));
                spend_gradually(part.len() as u64, meter)?;
            }
        }
        Ok(())
    }

    /// Removes the track that a port is on from its cell. A cross or a twocurve keeps its other connection.
    fn take_up(&mut self, port: Port) {
        let (slot, edge) = locate(port);
        let tile = self.track.tile_at(slot);
        if tile.uses(edge) {
            let removed = tile.joined(edge).with(edge);
            let rest: Edges = tile.edges().iter().filter(|&edge| !removed.contains(edge)).collect();
            self.put(slot, Tile::using(rest).unwrap_or(Tile::BLANK));
        }
    }
}
