//! The forward direction: a table for a part, of every value that uses exactly its numbers.
//!
//! A table holds values alone. If a part has one, so has every part within it, and the backward search recovers an
//! expression by look-ups.

use crate::engine::limits::{GROWTH, Stop};
use crate::engine::search::moves::{Move, work_of};
use crate::engine::search::parts::{PartId, Split};
use crate::engine::search::state::Engine;
use crate::engine::search::table::Table;
use crate::engine::search::value::Value;
use crate::model::number::Number;
use crate::model::op::Op;
use itertools::Itertools;
use search_support::StopReason;
use search_support::meter::Meter;
use std::ops::RangeInclusive;

/// Filling a table costs about this many look-ups for each value that it ends with.
const WORK_PER_VALUE: u64 = 8;
/// Work is charged for this many pairs at a time.
const CHUNK: usize = 1024;
/// A table counts its values in 32 bits.
const MAX_VALUES: usize = 1 << 30;

/// How long [`Engine::fill_sizes`] goes on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Until {
    Done,
    /// A value has been dropped for being too long or irrational.
    CutOff,
}

/// Adds a value to a table being filled, while the search holds `held` bytes besides.
#[inline(always)]
fn add<V: Value>(table: &mut Table<V>, value: Option<V>, held: usize, meter: &mut Meter) -> Stop<()> {
    let Some(value) = value else { return Ok(()) };
    if table.is_full() || value.heap_bytes() > 0 {
        meter.spend(value.heap_bytes() as u64)?;
        meter.check_memory(held + table.bytes() * if table.is_full() { GROWTH } else { 1 })?;
    }
    if table.values().len() == MAX_VALUES {
        return Err(StopReason::MemoryLimit);
    }
    table.insert(value);
    Ok(())
}

impl<V: Value> Engine<V> {
    /// Fills the tables of these sizes. If a value was cut off, they are incomplete, which is an error.
    pub(super) fn fill_sizes(&mut self, sizes: RangeInclusive<usize>, until: Until) -> Stop<()> {
        let is_over = |engine: &Self| until == Until::CutOff && engine.arithmetic.cut_off;
        for size in sizes {
            self.first_of_size(size, |engine, part| {
                if is_over(engine) {
                    return Ok(Some(()));
                }
                engine.fill(part).map(|()| None)
            })?;
            if is_over(self) {
                break;
            }
        }
        if self.arithmetic.cut_off { Err(StopReason::SizeBound) } else { Ok(()) }
    }

    /// After an exhaustive search for `target`, fails if a value was cut off from which it might have been made.
    /// The backward search does not meet such values, so the tables must.
    pub(super) fn confirm_complete(&mut self, target: &Number) -> Stop<()> {
        if self.closed {
            return Ok(());
        }
        let rules = &self.arithmetic.rules;
        let last_step_is_safe = rules.unary_ops.is_empty() && target.bits() <= rules.search_bits;
        self.fill_sizes(1..=self.parts.hand_size().saturating_sub(usize::from(last_step_is_safe)), Until::CutOff)
    }

    /// Fills the table of `part` once searching without it has cost as much as it would, if there is room.
    ///
    /// This is the break-even rule of the ski rental problem: if the estimate is right, it costs at most twice the
    /// better choice.
    pub(super) fn fill_if_worthwhile(&mut self, part: PartId) -> Stop<()> {
        let (size, work_without_table) = (self.parts[part].size(), self.parts[part].cache.work_without_table);
        if size <= 2 {
            return self.fill(part);
        }
        if self.is_short_of_memory || work_without_table == 0 {
            return Ok(());
        }
        let length = self.expected_length(size);
        // A value and its two slots, with room for the table to double and for the estimate to be low.
        let bytes_per_value = 4 * (size_of::<V>() as u64 + 12);
        let bytes = length.saturating_mul(bytes_per_value).saturating_add(self.parts.bytes as u64);
        let has_paid_for_itself = work_without_table / WORK_PER_VALUE >= length;
        let has_room = bytes <= self.meter.memory_limit() as u64 / 2;
        if !has_paid_for_itself || !has_room {
            return Ok(());
        }
        match self.fill(part) {
            Err(StopReason::MemoryLimit) => (self.is_short_of_memory, self.unfinished) = (true, None),
            other => other?,
        }
        Ok(())
    }

    /// The length of the last table of this size, or else an extrapolation from smaller ones.
    fn expected_length(&self, size: usize) -> u64 {
        match self.lengths[..] {
            _ if size <= self.lengths.len() => self.lengths[size - 1],
            [.., before, last] => {
                let (ratio, sizes_beyond) = (last.div_ceil(before), (size - self.lengths.len()) as u32);
                last.saturating_mul(ratio.saturating_pow(sizes_beyond))
            }
            _ => u64::MAX,
        }
    }

    /// Makes sure that `part` has its table.
    #[inline]
    pub(super) fn fill(&mut self, part: PartId) -> Stop<()> {
        if self.parts[part].cache.table.is_some() { Ok(()) } else { self.fill_anew(part) }
    }

    fn fill_anew(&mut self, part: PartId) -> Stop<()> {
        let size = self.parts[part].size();
        // Parts of one size have tables of about one length.
        let capacity = self.lengths.get(size - 1).map_or(0, |&length| length.min(1 << 12) as usize);
        let mut draft = Table::<V>::with_capacity(capacity);
        self.meter.check_memory(self.parts.bytes + draft.bytes())?;
        if let Err(reason) = self.derive(part, &mut draft) {
            self.unfinished = Some((part, draft));
            return Err(reason);
        }
        draft.seal();
        self.parts.bytes += draft.bytes();
        self.lengths.resize(self.lengths.len().max(size), 1);
        self.lengths[size - 1] = draft.values().len().max(1) as u64;
        self.parts[part].cache.table = Some(draft);
        Ok(())
    }

    /// Puts into `draft` the part's leaves, what each split makes, and what unary operators make of all those.
    fn derive(&mut self, part: PartId, draft: &mut Table<V>) -> Stop<()> {
        add(draft, self.dealt(part), self.parts.bytes, &mut self.meter)?;
        self.spell(part)?;
        for value in self.parts[part].cache.spellings.iter().flat_map(|spellings| spellings.keys()) {
            add(draft, Some(value.clone()), self.parts.bytes, &mut self.meter)?;
        }
        for index in 0.. {
            let Some(split) = self.parts.split(part, index, &mut self.meter)? else { break };
            // The draft is held while the tables of the sides are filled.
            let held = draft.bytes();
            self.parts.bytes += held;
            let filled = self.fill(split.small).and_then(|()| self.fill(split.large));
            self.parts.bytes -= held;
            filled?;
            self.combine(split, draft)?;
        }
        self.close_under_unary_ops(draft)
    }

    /// Applies each operator to each pair of values from the two sides, whose tables are filled.
    fn combine(&mut self, split: Split, draft: &mut Table<V>) -> Stop<()> {
        let Self { parts, arithmetic, meter, moves, .. } = self;
        let [Some(smalls), Some(larges)] = [split.small, split.large].map(|side| &parts[side].cache.table) else {
            return Ok(());
        };
        for &Move { op, small_left } in moves[split.side as usize].as_slice() {
            for (a, chunk) in smalls.values().iter().cartesian_product(larges.values().chunks(CHUNK)) {
                meter.spend(chunk.len() as u64 * work_of(op))?;
                // With the operator a constant, each arm is a loop of its own.
                macro_rules! with {
                    ($op:expr) => {
                        for b in chunk {
                            let (left, right) = if small_left { (a, b) } else { (b, a) };
                            if a.heap_bytes() + b.heap_bytes() > 0 {
                                meter.spend((a.heap_bytes() + b.heap_bytes()) as u64)?;
                            }
                            add(draft, arithmetic.apply($op, left, right), parts.bytes, meter)?;
                        }
                    };
                }
                match op {
                    Op::Add => with!(Op::Add),
                    Op::Sub => with!(Op::Sub),
                    Op::Mul => with!(Op::Mul),
                    _ => with!(op),
                }
            }
        }
        Ok(())
    }

    /// The table is its own work list: a new value joins its end, and has its turn.
    fn close_under_unary_ops(&mut self, draft: &mut Table<V>) -> Stop<()> {
        let mut index = 0;
        while !self.arithmetic.rules.unary_ops.is_empty() && index < draft.values().len() {
            for op in self.arithmetic.rules.unary_ops.iter() {
                self.meter.spend(8)?;
                let value = self.arithmetic.apply_unary(op, &draft.values()[index]);
                add(draft, value, self.parts.bytes, &mut self.meter)?;
            }
            index += 1;
        }
        Ok(())
    }

    /// The value of a part that is one number, if the rules admit it.
    pub(super) fn dealt(&self, part: PartId) -> Option<V> {
        let number = self.parts.numbers(part).exactly_one().ok()?;
        V::of(number).filter(|value| self.arithmetic.admits(value))
    }
}
