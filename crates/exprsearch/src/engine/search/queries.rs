//! The questions that the search answers, behind a trait that hides which arithmetic it runs on.

use crate::engine::enumeration::Enumeration;
use crate::engine::limits::Stop;
use crate::engine::search::distinct::Distinct;
use crate::engine::search::filling::Until;
use crate::engine::search::goals::Goal;
use crate::engine::search::parts::PartId;
use crate::engine::search::state::Engine;
use crate::engine::search::table::Table;
use crate::engine::search::value::{Fraction, Value, nearest_among};
use crate::model::equivalence::Equivalence;
use crate::model::expr::Expr;
use crate::model::number::Number;
use crate::model::puzzle::Puzzle;
use crate::model::rating::Rating;
use search_support::meter::Meter;
use search_support::{Budget, StopReason};
use std::fmt::Debug;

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
    /// The difficulty, from all the ways that use the fewest numbers to `target`.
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
    /// The distinct solutions, lazily.
    fn into_solutions(self: Box<Self>, target: &Number, equivalence: Equivalence) -> Box<dyn Enumeration>;
}

/// The engine with the narrowest arithmetic that holds all that the hand can make.
pub(crate) fn start_search(puzzle: &Puzzle, negatives: bool, meter: Meter) -> Stop<Box<dyn Search>> {
    let rules = &puzzle.rules;
    if puzzle.numbers.len() > Puzzle::MAX_NUMBERS {
        return Err(StopReason::SizeBound);
    }
    let height = puzzle.height();
    let fits = |limit: u64| rules.is_field() && height < limit && u64::from(height.ilog2()) < rules.search_bits;
    Ok(if fits(1 << 62) && puzzle.stays_whole() {
        Box::new(Engine::<i64>::new(puzzle, negatives, meter))
    } else if fits(Fraction::LIMIT) {
        Box::new(Engine::<Fraction>::new(puzzle, negatives, meter))
    } else {
        Box::new(Engine::<Number>::new(puzzle, negatives, meter))
    })
}

impl<V: Value> Search for Engine<V> {
    fn begin(&mut self, meter: Meter) {
        (self.meter, self.unfinished, self.is_short_of_memory) = (meter, None, false);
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
            // A first pass leaves out the steps that need a large table, and usually finds an answer without them.
            for exhaustive in [false, true] {
                (self.exhaustive, self.skipped) = (exhaustive, false);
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
        Ok(self.weigh(target)?.map(|ways| ways.simplest))
    }

    fn rating(&mut self, target: &Number) -> Stop<Option<Rating>> {
        Ok(self.weigh(target)?.map(|ways| Rating::of_chance(ways.chance)))
    }

    fn fill_all(&mut self) -> Stop<()> {
        self.fill_sizes(self.sizes(), Until::Done)
    }

    fn values(&self) -> Box<dyn Iterator<Item = Number> + '_> {
        Box::new(self.answer_tables().flat_map(|(_, table)| table.values()).map(V::number))
    }

    fn value_count(&self) -> usize {
        self.answer_tables().map(|(_, table)| table.values().len()).sum()
    }

    fn nearest_value(&self, target: &Number) -> Option<Number> {
        nearest_among(self.answer_tables().flat_map(|(_, table)| table.values()), target)
    }

    fn recall(&mut self, value: &Number) -> Option<Expr> {
        let value = V::of(value)?;
        let holders = self.answer_tables().filter(|(_, table)| table.values().contains(&value));
        let part = holders.map(|(part, _)| part).min_by_key(|&part| self.parts[part].size())?;
        // The tables that made the value are all there, so this takes only look-ups.
        self.meter = Meter::new(&Budget::default().with_memory_limit(usize::MAX));
        (self.exhaustive, self.is_short_of_memory) = (true, true);
        self.express(&Goal::new(part, value)).ok().flatten()
    }

    fn into_solutions(self: Box<Self>, target: &Number, equivalence: Equivalence) -> Box<dyn Enumeration> {
        Box::new(Distinct::new(self, target, equivalence))
    }
}

impl<V: Value> Engine<V> {
    /// The tables, finished or not, of the parts that an answer may use.
    fn answer_tables(&self) -> impl Iterator<Item = (PartId, &Table<V>)> {
        let filled = self.parts.iter().filter_map(|(id, part)| Some((id, part.cache.table.as_ref()?)));
        let tables = filled.chain(self.unfinished.iter().map(|(id, table)| (*id, table)));
        tables.filter(|&(part, _)| self.sizes().contains(&self.parts[part].size()))
    }
}
