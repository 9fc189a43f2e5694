//! What a search holds between questions: the parts of the hand, and their tables.
//!
//! A table is either absent or complete, so a stop loses nothing but the table under way.

use crate::engine::limits::Stop;
use crate::engine::search::arithmetic::Arithmetic;
use crate::engine::search::moves::Moves;
use crate::engine::search::parts::{PartId, Parts, Side};
use crate::engine::search::table::Table;
use crate::engine::search::value::Value;
use crate::model::expr::Expr;
use crate::model::op::{Division, Op};
use crate::model::puzzle::Puzzle;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;
use search_support::meter::Meter;
use std::ops::RangeInclusive;

/// The numerals of a part, by their value.
pub(super) type Spellings<V> = IndexMap<V, Vec<Expr>, FxBuildHasher>;

/// What has been worked out for a part.
#[derive(Debug)]
pub(super) struct PartCache<V> {
    pub(super) table: Option<Table<V>>,
    pub(super) spellings: Option<Box<Spellings<V>>>,
    /// The work spent on searching this part for want of a table.
    pub(super) work_without_table: u64,
}

impl<V> Default for PartCache<V> {
    fn default() -> Self {
        Self { table: None, spellings: None, work_without_table: 0 }
    }
}

/// The search of one hand, in the arithmetic `V`.
#[derive(Debug)]
pub(super) struct Engine<V> {
    pub(super) arithmetic: Arithmetic,
    /// By [`Side`].
    pub(super) moves: [Moves; 3],
    pub(super) parts: Parts<PartCache<V>>,
    /// By size, the parts of the whole hand that have been listed.
    by_size: Vec<Vec<PartId>>,
    /// By size less one, the length of the last table filled.
    pub(super) lengths: Vec<u64>,
    /// The table on which a limit was reached.
    pub(super) unfinished: Option<(PartId, Table<V>)>,
    pub(super) meter: Meter,
    /// The share of `parts.bytes` that the caller holds.
    pub(super) caller_bytes: usize,
    /// No value, dealt or made, has more bits.
    pub(super) longest: u64,
    /// Whether no value can be cut off.
    pub(super) closed: bool,
    /// Whether every operator has an inverse among `+ - * /`.
    pub(super) invertible: bool,
    /// Memory ran short, so only tables that the search cannot do without are filled.
    pub(super) is_short_of_memory: bool,
    /// Whether to follow steps that need a large table. If not, `skipped` records that one was passed over.
    pub(super) exhaustive: bool,
    pub(super) skipped: bool,
}

impl<V: Value> Engine<V> {
    pub(super) fn new(puzzle: &Puzzle, negatives: bool, meter: Meter) -> Self {
        let rules = puzzle.rules.clone().with_negatives(negatives);
        // A digit adds less than five bits to a numeral.
        let bits = puzzle.numbers.iter().map(|number| number.bits().max(4) + 1).sum();
        Self {
            moves: [Side::Either, Side::Left, Side::Right].map(|side| Moves::new(rules.ops.iter(), side)),
            parts: Parts::new(puzzle),
            by_size: vec![Vec::new(); puzzle.numbers.len() + 1],
            lengths: Vec::new(),
            unfinished: None,
            meter,
            caller_bytes: 0,
            longest: rules.search_bits.max(bits),
            closed: rules.is_field() && bits <= rules.search_bits,
            invertible: !rules.ops.contains(Op::Pow) && rules.division() != Some(Division::Truncating),
            is_short_of_memory: false,
            exhaustive: false,
            skipped: false,
            arithmetic: Arithmetic { rules, cut_off: false },
        }
    }

    /// How many numbers an answer may use.
    pub(super) fn sizes(&self) -> RangeInclusive<usize> {
        let all = self.parts.hand_size();
        if self.arithmetic.rules.subsets { 1..=all } else { all.max(1)..=all }
    }

    /// The part of this size at this place in their order, if there are so many.
    pub(super) fn part_of_size(&mut self, size: usize, index: usize) -> Stop<Option<PartId>> {
        if self.by_size[size].is_empty() {
            self.by_size[size] = self.parts.of_size(size, &mut self.meter)?;
        }
        Ok(self.by_size[size].get(index).copied())
    }

    /// Visits the parts of one size until `visit` has an answer.
    pub(super) fn first_of_size<T>(
        &mut self,
        size: usize,
        mut visit: impl FnMut(&mut Self, PartId) -> Stop<Option<T>>,
    ) -> Stop<Option<T>> {
        let mut index = 0;
        while let Some(part) = self.part_of_size(size, index)? {
            if let Some(answer) = visit(self, part)? {
                return Ok(Some(answer));
            }
            index += 1;
        }
        Ok(None)
    }
}
