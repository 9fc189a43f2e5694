//! The search: backwards from the target, against tables that are filled forwards when they earn their cost.

mod arithmetic;
pub(crate) mod catalogue;
mod chain;
mod distinct;
mod filling;
mod goals;
mod parts;
mod rating;
mod table;
mod value;
pub(crate) mod window;

pub(crate) use chain::approach;
pub(crate) use parts::MAX_NUMBERS;

use crate::{Division, Equivalence, Expr, Number, Op, Puzzle, Rating, StopReason};
use arithmetic::Arithmetic;
use filling::{Known, Moves};
use goals::Goal;
use parts::{PartId, Parts, Side};
use search_support::meter::Meter;
use std::fmt::Debug;
use std::ops::RangeInclusive;
use table::Table;
use value::{Fraction, Value};

pub(crate) type Stop<T> = Result<T, StopReason>;

/// An engine, whatever its arithmetic. `Ok(None)` is a proof that there is no answer.
pub(crate) trait Search: Debug + Send + Sync {
    /// Starts on a new question, keeping the tables.
    fn begin(&mut self, meter: Meter);
    /// Counts `bytes`, which the caller holds, against the memory limit, in place of any earlier figure.
    fn set_caller_bytes(&mut self, bytes: usize);
    /// The memory that the engine itself holds.
    fn bytes(&self) -> usize;
    /// An expression with as few numbers as the rules allow.
    fn solve(&mut self, target: &Number) -> Stop<Option<Expr>>;
    /// Of those, one of least effort.
    fn simplest(&mut self, target: &Number) -> Stop<Option<Expr>>;
    fn rating(&mut self, target: &Number) -> Stop<Option<Rating>>;
    /// Fills the table of every part that an answer may use.
    fn fill_all(&mut self) -> Stop<()>;
    /// The answers' values that are in tables, with repeats.
    fn values(&self) -> Box<dyn Iterator<Item = Number> + '_>;
    /// How many items [`Search::values`] has.
    fn value_count(&self) -> usize;
    /// Of those values the nearest to `target`; the lower on a tie.
    fn nearest_value(&self, target: &Number) -> Option<Number>;
    /// An expression for one of [`Search::values`].
    fn recall(&mut self, value: &Number) -> Option<Expr>;
    fn into_solutions(self: Box<Self>, target: &Number, equivalence: Equivalence) -> Box<dyn Enumeration>;
}

pub(crate) trait Enumeration: Debug + Send + Sync {
    fn advance(&mut self) -> Stop<Option<Expr>>;
}

/// The engine with the narrowest arithmetic that holds all that the hand can make.
pub(crate) fn start(puzzle: &Puzzle, negatives: bool, meter: Meter) -> Stop<Box<dyn Search>> {
    let rules = &puzzle.rules;
    if puzzle.numbers.len() > MAX_NUMBERS {
        return Err(StopReason::SizeBound);
    }
    let height = puzzle.numbers.iter().fold(1, |height: u64, number| height.saturating_mul(rules.height_of(number)));
    let fits = |limit: u64| rules.is_field() && height < limit && u64::from(height.ilog2()) < rules.search_bits;
    Ok(if fits(1 << 62) && puzzle.stays_whole() {
        Box::new(Engine::<i64>::new(puzzle, negatives, meter))
    } else if fits(Fraction::LIMIT) {
        Box::new(Engine::<Fraction>::new(puzzle, negatives, meter))
    } else {
        Box::new(Engine::<Number>::new(puzzle, negatives, meter))
    })
}

#[derive(Debug)]
struct Engine<V> {
    arithmetic: Arithmetic,
    /// By [`Side`].
    moves: [Moves; 3],
    parts: Parts<Known<V>>,
    /// By size, the parts of the whole hand that have been listed.
    by_size: Vec<Vec<PartId>>,
    /// By size less one, the length of the last table filled.
    lengths: Vec<u64>,
    /// The table on which a limit was reached.
    unfinished: Option<(PartId, Table<V>)>,
    meter: Meter,
    /// The share of `parts.bytes` that the caller holds.
    caller_bytes: usize,
    /// No value, dealt or made, has more bits.
    longest: u64,
    /// Whether no value can be cut off.
    closed: bool,
    /// Whether every operator has an inverse among `+ - * /`.
    invertible: bool,
    /// Memory ran short, so only tables that the search cannot do without are filled.
    frugal: bool,
    /// Whether to follow steps that need a large table. If not, `skipped` records that one was passed over.
    thorough: bool,
    skipped: bool,
}

impl<V: Value> Engine<V> {
    fn new(puzzle: &Puzzle, negatives: bool, meter: Meter) -> Self {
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
            frugal: false,
            thorough: false,
            skipped: false,
            arithmetic: Arithmetic { rules, cut_off: false },
        }
    }

    /// How many numbers an answer may use.
    fn sizes(&self) -> RangeInclusive<usize> {
        let all = self.parts.hand_size();
        if self.arithmetic.rules.subsets { 1..=all } else { all.max(1)..=all }
    }

    /// The part of this size at this place in their order, if there are so many.
    fn part_of_size(&mut self, size: usize, index: usize) -> Stop<Option<PartId>> {
        if self.by_size[size].is_empty() {
            self.by_size[size] = self.parts.of_size(size, &mut self.meter)?;
        }
        Ok(self.by_size[size].get(index).copied())
    }

    /// Visits the parts of one size until `visit` has an answer.
    fn first_of_size<T>(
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

    /// Fills the tables of these sizes, or only until a value is cut off.
    fn fill_sizes(&mut self, sizes: RangeInclusive<usize>, until_cut_off: bool) -> Stop<()> {
        for size in sizes {
            self.first_of_size(size, |engine, part| match until_cut_off && engine.arithmetic.cut_off {
                true => Ok(Some(())),
                false => engine.fill(part).map(|()| None),
            })?;
            if until_cut_off && self.arithmetic.cut_off {
                break;
            }
        }
        if self.arithmetic.cut_off { Err(StopReason::SizeBound) } else { Ok(()) }
    }

    /// After a thorough search for `target`, fails if a value was cut off from which it might have been made.
    /// The backward search does not meet such values, so the tables must.
    fn confirm_complete(&mut self, target: &Number) -> Stop<()> {
        if self.closed {
            return Ok(());
        }
        let rules = &self.arithmetic.rules;
        let last_step_is_safe = rules.unary_ops.is_empty() && target.bits() <= rules.search_bits;
        self.fill_sizes(1..=self.parts.hand_size().saturating_sub(usize::from(last_step_is_safe)), true)
    }
}

impl<V: Value> Search for Engine<V> {
    fn begin(&mut self, meter: Meter) {
        (self.meter, self.unfinished, self.frugal) = (meter, None, false);
    }

    fn set_caller_bytes(&mut self, bytes: usize) {
        self.parts.bytes = self.parts.bytes - self.caller_bytes + bytes;
        self.caller_bytes = bytes;
    }

    fn bytes(&self) -> usize {
        let unfinished = self.unfinished.as_ref().map_or(0, |(_, table)| table.bytes());
        self.parts.bytes - self.caller_bytes + unfinished
    }

    fn solve(&mut self, target: &Number) -> Stop<Option<Expr>> {
        self.meter.spend(1)?;
        let Some(value) = V::of(target) else { return Ok(None) };
        for size in self.sizes() {
            for thorough in [false, true] {
                (self.thorough, self.skipped) = (thorough, false);
                let found = self.first_of_size(size, |engine, part| match engine.look_up(part, &value) {
                    Some(false) => Ok(None),
                    _ => engine.express(&Goal::new(part, value.clone())),
                })?;
                if found.is_some() {
                    return Ok(found);
                } else if !self.skipped {
                    break;
                }
            }
        }
        self.confirm_complete(target).map(|()| None)
    }

    fn simplest(&mut self, target: &Number) -> Stop<Option<Expr>> {
        Ok(self.rate(target, false)?.map(|rating| rating.expr))
    }

    fn rating(&mut self, target: &Number) -> Stop<Option<Rating>> {
        Ok(self.rate(target, true)?.map(|rating| Rating::of_chance(rating.chance)))
    }

    fn fill_all(&mut self) -> Stop<()> {
        self.fill_sizes(self.sizes(), false)
    }

    fn values(&self) -> Box<dyn Iterator<Item = Number> + '_> {
        Box::new(self.answer_tables().flat_map(|(_, table)| table.values()).map(V::number))
    }

    fn value_count(&self) -> usize {
        self.answer_tables().map(|(_, table)| table.values().len()).sum()
    }

    fn nearest_value(&self, target: &Number) -> Option<Number> {
        value::nearest(self.answer_tables().flat_map(|(_, table)| table.values()), target)
    }

    fn recall(&mut self, value: &Number) -> Option<Expr> {
        let value = V::of(value)?;
        let holders = self.answer_tables().filter(|(_, table)| table.values().contains(&value));
        let part = holders.map(|(part, _)| part).min_by_key(|&part| self.parts[part].size())?;
        // The tables that made the value are all there, so this takes only look-ups.
        self.meter = Meter::new(&crate::Budget::default().with_memory_limit(usize::MAX));
        (self.thorough, self.frugal) = (true, true);
        self.express(&Goal::new(part, value)).ok().flatten()
    }

    fn into_solutions(self: Box<Self>, target: &Number, equivalence: Equivalence) -> Box<dyn Enumeration> {
        Box::new(distinct::Distinct::new(self, target, equivalence))
    }
}

impl<V: Value> Engine<V> {
    fn answer_tables(&self) -> impl Iterator<Item = (PartId, &Table<V>)> {
        let filled = self.parts.iter().filter_map(|(id, part)| Some((id, part.state.table.as_ref()?)));
        let tables = filled.chain(self.unfinished.iter().map(|(id, table)| (*id, table)));
        tables.filter(|&(part, _)| self.sizes().contains(&self.parts[part].size()))
    }
}
