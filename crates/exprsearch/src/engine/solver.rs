//! A hand's engines, kept from one question to the next.

use crate::engine::beam::beam_search;
use crate::engine::limits::Stop;
use crate::engine::search::queries::{Search, start_search};
use crate::model::expr::Expr;
use crate::model::number::Number;
use crate::model::puzzle::Puzzle;
use crate::model::rating::Rating;
use search_support::meter::Meter;
use search_support::{Budget, Outcome, StopReason};

/// `nearest_with` asks for the whole numbers this near to the target one by one, before it lists every value.
const NEIGHBOURHOOD: i64 = 32;
/// From this size on, `solve_with` first spends some work on `+ - * /` alone.
const LARGE_HAND: usize = 7;
const WORK_FOR_PLAIN_RULES: u64 = 1 << 21;
/// Values are sorted in runs of this length, with a look at the budget after each.
const RUN: usize = 1 << 16;

impl Puzzle {
    /// A solver that keeps its tables, for several questions about this hand.
    pub fn solver(&self) -> Solver {
        // One number too many is enough to make every search refuse the hand, so no more are copied.
        let numbers = self.numbers.iter().take(Puzzle::MAX_NUMBERS + 1);
        Solver { puzzle: Self::new(self.rules.clone(), numbers), engines: [None, None], caller_bytes: 0 }
    }
}

/// Answers questions about one hand, each quicker for the tables that earlier ones left.
///
/// Get one from [`Puzzle::solver`]. Verdicts are those of [`Puzzle`]'s methods of the same names. Which expression
/// `solve_with` finds may depend on what was asked before. After a stop, ask again with a larger budget: finished
/// tables are kept, and count against each later memory limit.
///
/// ```
/// use exprsearch::{Budget, Puzzle, Rules};
///
/// let game = Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6]);
/// let (mut solver, budget) = (game.solver(), Budget::default());
/// assert_eq!(solver.solve_with(952, &budget).into_result()?.value()?, 952.into());
/// assert!(solver.solve_with(340, &budget).is_impossible());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Solver {
    puzzle: Puzzle,
    /// Without negative values, and with them.
    engines: [Option<Box<dyn Search>>; 2],
    /// What a search that this solver is a part of holds besides. It counts against the memory limit.
    pub(super) caller_bytes: usize,
}

impl Solver {
    /// As [`Puzzle::solve_with`].
    pub fn solve_with(&mut self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr> {
        let (target, mut meter) = (target.into(), Meter::new(budget));
        match self.solve_plainly(&target, &mut meter) {
            Ok(None) => self.ask(&target, &meter, |engine| engine.solve(&target)).into(),
            ended => ended.into(),
        }
    }

    /// Richer rules make a large hand's tables huge, and most targets need none of what they add.
    fn solve_plainly(&self, target: &Number, meter: &mut Meter) -> Stop<Option<Expr>> {
        let Puzzle { rules, numbers } = &self.puzzle;
        if numbers.len() < LARGE_HAND || rules.subsets || rules.plain() == *rules {
            return Ok(None);
        }
        let left = meter.remaining();
        let share = left.work_limit().map_or(WORK_FOR_PLAIN_RULES, |work| WORK_FOR_PLAIN_RULES.min(work / 2));
        let inner = Meter::new(&left.with_work_limit(share));
        let mut plain = Puzzle::new(rules.plain(), numbers).solver();
        plain.caller_bytes = self.bytes();
        let found = plain.ask(target, &inner, |engine| engine.solve(target));
        meter.spend(inner.work()).map(|()| found.ok().flatten())
    }

    /// As [`Puzzle::simplest_with`].
    pub fn simplest_with(&mut self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        let (target, mut first) = (target.into(), None);
        let result = self.ask(&target, &Meter::new(budget), |engine| {
            first = engine.solve(&target)?;
            if first.is_some() { engine.simplest(&target) } else { Ok(None) }
        });
        Outcome::from(result).map_partial(|()| first)
    }

    /// As [`Puzzle::rating_with`].
    pub fn rating_with(&mut self, target: impl Into<Number>, budget: &Budget) -> Outcome<Rating> {
        let target = target.into();
        self.ask(&target, &Meter::new(budget), |engine| engine.rating(&target)).into()
    }

    /// As [`Puzzle::nearest_with`].
    pub fn nearest_with(&mut self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        let (target, meter) = (target.into(), Meter::new(budget));
        let stopped = match self.solve_neighbours(&target, &meter) {
            Ok(Some(expr)) => return Outcome::Found(expr),
            Ok(None) => self.engine(self.puzzle.rules.negatives, &meter).and_then(Search::fill_all).err(),
            Err(reason) => Some(reason),
        };
        let best = self.nearest_in_tables(&target);
        let Some(reason) = stopped else { return best.map_or(Outcome::Impossible, Outcome::Found) };
        let candidates = best.into_iter().chain(beam_search(&self.puzzle, &target));
        let partial = candidates.min_by_key(|expr| expr.value().ok().map(|value| Nearness::new(value, &target)));
        Outcome::Stopped { reason, partial }
    }

    /// Tries the target and, where all values are whole, those around it, nearest first. `Ok(None)` leaves it open.
    fn solve_neighbours(&mut self, target: &Number, meter: &Meter) -> Stop<Option<Expr>> {
        let reach = if self.puzzle.stays_whole() && target.is_integer() { NEIGHBOURHOOD } else { 0 };
        for offset in std::iter::once(0).chain((1..=reach).flat_map(|distance| [-distance, distance])) {
            let neighbour = target.plus(&Number::from(offset));
            match self.ask(&neighbour, meter, |engine| engine.solve(&neighbour)) {
                Ok(None) => {}
                // This neighbour is not ruled out, so a further one would not be known to be the nearest.
                Err(StopReason::SizeBound) => break,
                ended => return ended,
            }
        }
        Ok(None)
    }

    /// An expression for the nearest of the values that either engine has in its tables.
    fn nearest_in_tables(&mut self, target: &Number) -> Option<Expr> {
        let candidates = self.engines.iter_mut().flatten().filter_map(|engine| {
            let nearness = Nearness::new(engine.nearest_value(target)?, target);
            Some((nearness, engine))
        });
        let (nearest, engine) = candidates.min_by(|(a, _), (b, _)| a.cmp(b))?;
        engine.recall(&nearest.value)
    }

    /// As [`Puzzle::reachable_with`]. Afterwards [`solve_with`](Self::solve_with) has little to do for any of the
    /// values.
    pub fn reachable_with(&mut self, budget: &Budget) -> Outcome<Vec<Number>, Vec<Number>> {
        let (mut meter, mut values) = (Meter::new(budget), Vec::new());
        let result = self.engine(self.puzzle.rules.negatives, &meter).and_then(|engine| {
            let filled = engine.fill_all();
            let listed = list_in_runs(engine, &mut values, &mut meter);
            filled.and(listed)
        });
        // The stable sort finds the runs, and has only to merge them.
        values.sort();
        values.dedup();
        match result {
            Ok(()) if values.is_empty() => Outcome::Impossible,
            Ok(()) => Outcome::Found(values),
            Err(reason) => Outcome::Stopped { reason, partial: values },
        }
    }

    /// Puts a question about `target` to the engine that suits it.
    pub(super) fn ask<T>(
        &mut self,
        target: &Number,
        meter: &Meter,
        question: impl FnOnce(&mut dyn Search) -> Stop<T>,
    ) -> Stop<T> {
        question(self.engine(self.puzzle.needs_negatives(target), meter)?)
    }

    /// All that counts against the memory limit.
    pub(super) fn bytes(&self) -> usize {
        self.caller_bytes + self.engines.iter().flatten().map(|engine| engine.bytes()).sum::<usize>()
    }

    /// The engine that allows negative values, or the one that does not, ready for a new question.
    fn engine(&mut self, negatives: bool, meter: &Meter) -> Stop<&mut (dyn Search + 'static)> {
        // The two share one memory limit. Tables can be filled again, so the idle one gives way.
        let idle = &mut self.engines[usize::from(!negatives)];
        idle.take_if(|engine| engine.bytes() > meter.memory_limit() / 4);
        let held = self.caller_bytes + idle.as_ref().map_or(0, |engine| engine.bytes());
        let engine = match &mut self.engines[usize::from(negatives)] {
            Some(engine) => {
                engine.begin(meter.fork());
                engine.as_mut()
            }
            empty => empty.insert(start_search(&self.puzzle, negatives, meter.fork())?).as_mut(),
        };
        engine.set_caller_bytes(held);
        Ok(engine)
    }
}

/// Orders values by their distance from a target, and puts the lower first on a tie.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Nearness {
    distance: Number,
    value: Number,
}

impl Nearness {
    fn new(value: Number, target: &Number) -> Self {
        Self { distance: value.minus(target).abs(), value }
    }
}

/// Copies the values out of the tables, as sorted runs, as far as the budget allows.
///
/// Sorting is work too, so a search that has run out of time lists only one run.
fn list_in_runs(engine: &dyn Search, values: &mut Vec<Number>, meter: &mut Meter) -> Stop<()> {
    // Merging the runs takes a second place for each value.
    const VALUE_BYTES: usize = 2 * size_of::<Number>();
    let mut held = engine.bytes();
    let room = meter.memory_limit().saturating_sub(held) / VALUE_BYTES;
    values.reserve_exact(engine.value_count().min(room));
    held += values.capacity() * size_of::<Number>();
    let mut source = engine.values().peekable();
    while source.peek().is_some() {
        let start = values.len();
        for value in source.by_ref().take(RUN) {
            held += size_of::<Number>() + value.heap_bytes();
            if values.len() == room || held > meter.memory_limit() {
                return Err(StopReason::MemoryLimit);
            }
            values.push(value);
        }
        values[start..].sort_unstable();
        meter.spend((values.len() - start) as u64)?;
    }
    Ok(())
}
