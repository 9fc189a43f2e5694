//! The move that mends the counts of a track without taking it apart.

use crate::tiles::engine::blocks::block::{Block, members};
use crate::tiles::engine::blocks::state::{Proposal, State};
use crate::tiles::engine::blocks::survey::LEAST_BOUND;
use search_support::StopReason;
use search_support::meter::Meter;

impl State<'_> {
    /// Tries a move that cuts nothing off, or one that cuts off a small part and splices it back somewhere else.
    pub fn refill_connected(&mut self, block: Block, meter: &mut Meter) -> Result<(), StopReason> {
        let Some(Proposal { filling: new, rise }) = self.propose(block) else { return Ok(()) };
        let old = self.fillings.of(block.tiles(&self.track));
        if new.covers(old) {
            self.fill(block, new.tiles);
            return Ok(());
        }
        // A survey costs as much as many moves, so few are spent on moves that gain nothing.
        if new.has_trap || (rise >= 0.0 && self.rng.below(8) > 0) {
            return Ok(());
        }
        // Each doubling of the bound is half as likely, so that every scale gets the same work.
        let bound = LEAST_BOUND << self.rng.bits().trailing_zeros().min(8);
        let survey = self.surveyor.survey(&self.track, block, bound, meter)?;
        let (before, after) = (survey.judge(old), survey.judge(new));
        if !after.keeps_ways_of(before) {
            return Ok(());
        }
        if after.penalty <= before.penalty {
            self.fill(block, new.tiles);
        } else if let Some(gate) = members(after.cut_off).next() {
            self.fill(block, new.tiles);
            let part = self.surveyor.beyond(&self.track, block.gate_port(gate), 2 * bound, meter)?;
            match self.find_splice(&part, meter)? {
                Some(splice) if self.accepts(rise + splice.rise) => self.fill(splice.block, splice.tiles),
                _ => self.fill(block, old.tiles),
            }
        }
        Ok(())
    }
}
