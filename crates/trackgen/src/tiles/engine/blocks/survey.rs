//! What a change to one block does to connectivity, judged from a bounded search around it.
//!
//! The search follows the track out of each gate. One that goes on past the bound is *open*, and is taken to reach the
//! main part. A filling is safe if every way from one open gate to another survives, and better if it leaves fewer
//! parts cut off from the open gates. With a bound above the track's size, the judgement is exact.

use crate::goal::Goal;
use crate::network::{Network, Port};
use crate::tiles::engine::blocks::block::{Block, GATES, Gates, contains, gates_of, members, onward};
use crate::tiles::engine::blocks::filling::Filling;
use crate::tiles::model::grid::locate;
use crate::tiles::model::track::Track;
use fixedbitset::FixedBitSet;
use search_support::StopReason;
use search_support::meter::Meter;

/// The least number of ports that a survey may visit from each gate.
pub(super) const LEAST_BOUND: usize = 24;
/// The penalty of a part that is cut off; a gate that only leads into one counts 1.
const CUT_OFF: u32 = 8;

/// Searches breadth first, and keeps its memory between searches.
pub(super) struct Surveyor {
    goal: Goal,
    seen: FixedBitSet,
    queue: Vec<Port>,
}

/// What the track outside a block does.
#[derive(Default)]
pub(super) struct Survey {
    used: Gates,
    /// For each gate, those by which what goes out there is known to come back.
    returns: [Gates; GATES],
    /// The gates whose search went on past the bound.
    open: Gates,
    /// The gates that lead to an exit, and so are where trains from an exit come in.
    entries: Gates,
}

/// How a block, filled some way, hangs together with the track around it.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    /// Byte `i` holds the open gates that open gate `i` leads to.
    ways: u64,
    /// For what is cut off from the open gates.
    pub penalty: u32,
    /// The gates of the circuits that lead to no open gate.
    pub cut_off: Gates,
}

impl Verdict {
    pub fn keeps_ways_of(self, old: Self) -> bool {
        old.ways & !self.ways == 0
    }
}

impl Surveyor {
    pub fn new(goal: Goal, track: &Track) -> Self {
        Self { goal, seen: FixedBitSet::with_capacity(track.port_bound()), queue: Vec::new() }
    }

    /// Visits up to `bound` ports from each gate.
    pub fn survey(
        &mut self,
        track: &Track,
        block: Block,
        bound: usize,
        meter: &mut Meter,
    ) -> Result<Survey, StopReason> {
        let mut survey = Survey { used: gates_of(block.tiles(track)), ..Survey::default() };
        let weak = self.goal == Goal::Connected;
        for gate in members(survey.used) {
            survey.returns[gate] |= Gates::from(weak) << gate;
            let ended = self.search(track, block.gate_port(gate), bound, meter, |port| match block.gate_at(port) {
                Some(back) => {
                    // A way round can be run backwards too.
                    survey.returns[gate] |= 1 << back;
                    survey.returns[back] |= 1 << gate;
                    false
                }
                None => {
                    // The track has no loose end, so it stops only at an exit.
                    survey.entries |= Gates::from(!weak && !is_used(track, port)) << gate;
                    true
                }
            })?;
            survey.open |= Gates::from(!ended) << gate;
        }
        Ok(survey)
    }

    /// Up to about `bound` of the ports that lie beyond this one.
    pub fn beyond(
        &mut self,
        track: &Track,
        port: Port,
        bound: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Port>, StopReason> {
        self.search(track, port, bound, meter, |_| true)?;
        Ok(self.queue.iter().copied().filter(|&port| is_used(track, port)).collect())
    }

    /// Goes out by `start`, and on from each port for which `visit` is true. Tells whether it ran out of track.
    fn search(
        &mut self,
        track: &Track,
        start: Port,
        bound: usize,
        meter: &mut Meter,
        mut visit: impl FnMut(Port) -> bool,
    ) -> Result<bool, StopReason> {
        let size = track.size();
        self.queue.drain(..).for_each(|port| self.seen.remove(port.index()));
        self.queue.push(size.across(start));
        let mut next = 0;
        while let Some(&port) = self.queue.get(next).filter(|_| next < bound) {
            meter.spend(1)?;
            next += 1;
            let (slot, edge) = locate(port);
            if visit(port) {
                for exit in onward(self.goal, track.tile_at(slot), edge).iter() {
                    let ahead = size.step(slot, exit).port(exit.opposite());
                    if !self.seen.put(ahead.index()) {
                        self.queue.push(ahead);
                    }
                }
            }
        }
        Ok(next == self.queue.len())
    }
}

/// Whether a tile has track at the port.
fn is_used(track: &Track, port: Port) -> bool {
    let (slot, edge) = locate(port);
    track.tile_at(slot).uses(edge)
}

/// All that the members of `gates` lead to, if each gate leads to its entry in `relation`.
fn image(gates: Gates, relation: &[Gates; GATES]) -> Gates {
    members(gates).fold(0, |all, gate| all | relation[gate])
}

impl Survey {
    pub fn judge(&self, filling: &Filling) -> Verdict {
        let later = self.later_ways_out(filling);
        let from_outside = |gate: usize| filling.through[gate] | image(filling.through[gate], &later);
        let ways =
            members(self.open).fold(0, |ways, gate| ways | (u64::from(from_outside(gate) & self.open) << (8 * gate)));

        let (mut penalty, mut cut_off) = (CUT_OFF * u32::from(filling.has_trap), 0);
        for gate in members(self.used & !self.open).filter(|&gate| later[gate] & self.open == 0) {
            let is_on_circuit = contains(later[gate], gate);
            if is_on_circuit {
                // A circuit counts once, however many gates it has.
                let is_counted = members(later[gate] & cut_off).any(|other| contains(later[other], gate));
                penalty += CUT_OFF * u32::from(!is_counted);
                cut_off |= 1 << gate;
            } else {
                penalty += 1;
            }
        }
        // If no gate is open, the whole track has been seen, and its circuits are the main part.
        let main = if self.open == 0 { cut_off } else { self.open };
        let stranded = members(self.entries & !self.open).filter(|&gate| from_outside(gate) & main == 0).count();
        Verdict { ways, penalty: penalty + CUT_OFF * stranded as u32, cut_off }
    }

    /// For each gate, those by which a train can go out again after going out by it: the transitive closure of coming
    /// back and crossing the block, by Warshall's algorithm.
    #[inline]
    fn later_ways_out(&self, filling: &Filling) -> [Gates; GATES] {
        let mut later = self.returns.map(|gates| image(gates, &filling.through));
        for via in 0..GATES {
            let after_via = later[via];
            later = later.map(|gates| if contains(gates, via) { gates | after_via } else { gates });
        }
        later
    }
}
