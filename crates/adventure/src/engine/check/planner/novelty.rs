//! How new a state is (Lipovetzky and Geffner, "Width and serialization of classical planning problems", 2012).
//!
//! A state has *width* 1 if it is the first with some value in some cell, and 2 if it is the first with some pair of
//! them. There are few such states, and most puzzles can be solved through them alone.
//!
//! A *timer* is a counter that runs by itself. Every turn would be new if its value counted, so it counts only roughly,
//! unless it is near a level that some condition tests.

use crate::engine::check::hashing::hash;
use crate::engine::check::limits::{Meter, side_table_limit};
use crate::engine::check::outcomes::changed_cells;
use crate::model::ids::{Cell, Id};
use crate::model::logic::{Effect, Place, Test, Value};
use crate::model::world::Model;
use fixedbitset::FixedBitSet;
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Width {
    One,
    Two,
    Greater,
}

pub(super) struct Timers {
    cells: Vec<Cell>,
    /// The levels that are tested, for each timer, in order.
    levels: Vec<Vec<Value>>,
}

impl Timers {
    pub fn new(model: &Model) -> Self {
        let mut is_timer = model.variables.map(|_, _| false);
        for effect in model.each_turn.iter().flat_map(|&rule| model.rules[rule].effects()) {
            if let Effect::Add(cell, _) = effect {
                is_timer[cell] = true;
            }
        }
        // A counter that is exchanged with a timer runs too, and is tested through it.
        let mut tested_as = model.variables.map(|cell, _| cell);
        for effect in model.effects() {
            if let Effect::Exchange(a, b) = effect
                && is_timer[a] != is_timer[b]
            {
                let (timer, other) = if is_timer[a] { (a, b) } else { (b, a) };
                (is_timer[other], tested_as[other]) = (true, timer);
            }
        }
        let tests = model.conditions().flat_map(|when| when.literals()).filter_map(|(test, _)| match test {
            Test::AtLeast(cell, level) if is_timer[cell] => Some((cell, level)),
            _ => None,
        });
        let tested = tests.sorted().dedup().into_group_map();
        let cells = is_timer.ids().filter(|&cell| is_timer[cell]).collect_vec();
        Self {
            levels: cells.iter().map(|&cell| tested.get(&tested_as[cell]).cloned().unwrap_or_default()).collect(),
            cells,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cells.is_empty()
    }

    /// A hash of the timers of a blurred state.
    pub fn stamp(&self, blurred: &[Value]) -> u32 {
        self.cells.iter().fold(0, |stamp, cell| hash((stamp, blurred[cell.index()])) as u32)
    }

    /// Whether nothing has changed but the timers, and that one object has left the player's hands.
    pub fn only_drops(&self, before: &[Value], after: &[Value]) -> bool {
        let changed = changed_cells(before, after).filter(|cell| !self.cells.contains(cell)).exactly_one();
        changed.is_ok_and(|cell| before[cell.index()] == Place::Held.value())
    }

    /// Writes a state in which each timer only says which level is nearest, and about how far off.
    pub fn blur(&self, cells: &[Value], blurred: &mut Vec<Value>) {
        /// Greater distances are told apart only by their power of two.
        const NEAR: Value = 8;
        blurred.clear();
        blurred.extend_from_slice(cells);
        for (cell, levels) in self.cells.iter().zip(&self.levels) {
            let value = cells[cell.index()];
            let above = levels.partition_point(|&level| level <= value);
            let nearest = levels[above.saturating_sub(1)..].iter().take(2).min_by_key(|level| level.abs_diff(value));
            blurred[cell.index()] = nearest.map_or(0, |&level| match level.abs_diff(value) {
                ..=NEAR => value,
                distance if value > level => level + (1 << distance.ilog2()),
                distance => level - (1 << distance.ilog2()),
            });
        }
    }
}

/// The values and pairs of values that have been seen, as a Bloom filter with one hash. A collision only makes a state
/// seem less new.
pub(super) struct Novelty {
    seen: FixedBitSet,
    start: Vec<Value>,
    /// The hashes of the cells of a state that differ from the start.
    facts: Vec<u64>,
}

impl Novelty {
    pub fn new(start: &[Value], meter: &Meter) -> Self {
        const MAX_BITS: usize = 1 << 27;
        let wanted = start.len().saturating_pow(3).saturating_mul(128).min(MAX_BITS);
        let bits = wanted.min(side_table_limit(meter).saturating_mul(8)).max(64);
        Self { seen: FixedBitSet::with_capacity(1 << bits.ilog2()), start: start.to_vec(), facts: Vec::new() }
    }

    /// Notes a state, and gives its width among those of one `group`. Only what has just changed can be new.
    pub fn note(&mut self, group: u32, before: &[Value], after: &[Value]) -> Width {
        let fact = |cell: usize| hash((group, cell, after[cell]));
        self.facts.clear();
        self.facts.extend((0..after.len()).filter(|&cell| after[cell] != self.start[cell]).map(fact));
        let shift = u64::BITS - self.seen.len().ilog2();
        let mut is_new = |key: u64| !self.seen.put((key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> shift) as usize);
        let mut width = Width::Greater;
        for changed in (0..after.len()).filter(|&cell| after[cell] != before[cell]).map(fact) {
            if is_new(changed) {
                width = Width::One;
            }
            for &other in &self.facts {
                if is_new((changed | 1).wrapping_mul(other | 1)) {
                    width = width.min(Width::Two);
                }
            }
        }
        width
    }

    /// The work of the last note.
    pub fn cost(&self) -> u64 {
        1 + (self.start.len() / 128 + self.facts.len() / 16) as u64
    }
}
