//! The questions that can be asked of a puzzle.

use crate::engine::{self, Enumeration, MAX_NUMBERS, Search, Stop};
use crate::{Budget, Equivalence, Expr, Number, Op, Outcome, Puzzle, Rating, Rules, StopReason};
use search_support::meter::Meter;
use std::ops::RangeInclusive;

/// Targets, each with an expression.
type Answers = Vec<(Number, Expr)>;

/// `nearest` asks for the whole numbers this near to the target one by one, before it lists every value.
const NEIGHBOURHOOD: i64 = 32;
/// From this size on, `solve` first spends some work on `+ - * /` alone.
const LARGE_HAND: usize = 7;
const WORK_FOR_PLAIN_RULES: u64 = 1 << 21;
/// The nodes of an expression, and its place in a list.
const ANSWER_BYTES_PER_NUMBER: usize = 160;
/// Values are sorted in runs of this length, with a look at the budget after each.
const RUN: usize = 1 << 16;
/// Some seconds' worth.
const DEFAULT_WORK_FOR_COPIES: u64 = 1 << 30;

/// Finds an expression for `target` that uses each of `values` once, and `ops` any number of times.
///
/// ```
/// use exprsearch::{Op, solve};
///
/// assert!(solve([Op::Add, Op::Mul, Op::Sub], [2, 3, 4, 5], 24).is_found());
/// assert!(solve([Op::Add], [1, 1, 1, 1], 24).is_impossible());
/// ```
pub fn solve(
    ops: impl IntoIterator<Item = Op>,
    values: impl IntoIterator<Item = impl Into<Number>>,
    target: impl Into<Number>,
) -> Outcome<Expr> {
    Puzzle::new(Rules::new(ops), values).solve(target, &Budget::default())
}

/// The simplest way to make `target` from exactly four 4s under [`Rules::four_fours`].
///
/// A miss is [`StopReason::SizeBound`], not a proof.
pub fn fours(target: impl Into<Number>) -> Outcome<Expr> {
    Puzzle::new(Rules::four_fours(), [4; 4]).simplest(target, &Budget::default()).map_partial(drop)
}

/// The fewest copies of `number` that make `target` within the rules' bounds, and an expression with so many.
///
/// No count of copies is the last, so a miss is always `Stopped`; its `partial` is how many copies were too few.
/// Unless the budget limits work or time, a default limit of work applies.
///
/// ```
/// use exprsearch::{Budget, Rules, fewest_copies};
///
/// let (copies, expr) = fewest_copies(Rules::four_fours(), 4, 113, &Budget::default()).found().unwrap();
/// assert_eq!((copies, expr.value()), (5, Ok(113.into())));
/// ```
pub fn fewest_copies(
    rules: Rules,
    number: impl Into<Number>,
    target: impl Into<Number>,
    budget: &Budget,
) -> Outcome<(usize, Expr), usize> {
    let (rules, number, target) = (rules.with_subsets(false), number.into(), target.into());
    let meter = Meter::with_default_work_limit(budget, DEFAULT_WORK_FOR_COPIES);
    for copies in 1..=MAX_NUMBERS {
        let mut solver = Puzzle::new(rules.clone(), vec![&number; copies]).solver();
        match solver.ask(&target, &meter, |engine| engine.solve(&target)) {
            Ok(Some(expr)) => return Outcome::Found((copies, expr)),
            Ok(None) | Err(StopReason::SizeBound) => {}
            Err(reason) => return Outcome::Stopped { reason, partial: copies - 1 },
        }
    }
    Outcome::Stopped { reason: StopReason::SizeBound, partial: MAX_NUMBERS }
}

impl Puzzle {
    /// A solver that keeps its tables, for several questions about this hand.
    pub fn solver(&self) -> Solver {
        // One number too many is enough to make every search refuse the hand, so no more are copied.
        let numbers = self.numbers.iter().take(MAX_NUMBERS + 1);
        Solver { puzzle: Self::new(self.rules.clone(), numbers), engines: [None, None], caller_bytes: 0 }
    }

    /// Finds an expression for `target`, with as few of the numbers as the rules allow.
    pub fn solve(&self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr> {
        self.solver().solve(target, budget)
    }

    /// Solves each whole target in a range that can be made, ascending. A search that stops gives those that it has.
    ///
    /// ```
    /// use exprsearch::{Budget, Puzzle, Rules};
    ///
    /// let game = Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6]);
    /// assert_eq!(game.solve_range(100..=999, &Budget::default()).found().unwrap().len(), 832);
    /// ```
    pub fn solve_range(&self, targets: RangeInclusive<i64>, budget: &Budget) -> Outcome<Answers, Answers> {
        let (mut meter, mut answers) = (Meter::new(budget), Vec::new());
        let result = match engine::window::solve_range(self, &targets, &mut meter) {
            Some(Err(StopReason::MemoryLimit)) | None => self.solve_each(targets, &meter, &mut answers),
            Some(result) => result.map(|all| answers = all),
        };
        match result {
            Ok(()) if answers.is_empty() => Outcome::Impossible,
            Ok(()) => Outcome::Found(answers),
            Err(reason) => Outcome::Stopped { reason, partial: answers },
        }
    }

    fn solve_each(&self, targets: RangeInclusive<i64>, meter: &Meter, answers: &mut Answers) -> Stop<()> {
        let (mut solver, mut complete) = (self.solver(), Ok(()));
        for target in targets.map(Number::from) {
            solver.caller_bytes = answers.len() * self.numbers.len() * ANSWER_BYTES_PER_NUMBER;
            meter.check_memory(solver.bytes())?;
            match solver.ask(&target, meter, |engine| engine.solve(&target)) {
                Err(StopReason::SizeBound) if self.numbers.len() <= MAX_NUMBERS => {
                    complete = Err(StopReason::SizeBound)
                }
                result => answers.extend(result?.map(|expr| (target, expr))),
            }
        }
        complete
    }

    /// Finds the solution with the fewest numbers and then the easiest steps: small whole values and plain operators.
    ///
    /// It weighs every solution. A search that stops gives some solution, if it has met one.
    pub fn simplest(&self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        self.solver().simplest(target, budget)
    }

    /// Finds an expression whose value is nearest to `target`; of two equally near, the lower.
    ///
    /// A search that stops gives the nearest that it has met.
    pub fn nearest(&self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        self.solver().nearest(target, budget)
    }

    /// Lists every value that can be made, ascending. A search that stops gives those that it has met.
    pub fn reachable(&self, budget: &Budget) -> Outcome<Vec<Number>, Vec<Number>> {
        self.solver().reachable(budget)
    }

    /// Rates how hard `target` is for a person to make.
    pub fn rating(&self, target: impl Into<Number>, budget: &Budget) -> Outcome<Rating> {
        self.solver().rating(target, budget)
    }

    /// Lists one expression for each distinct solution, lazily, those with fewer numbers first.
    ///
    /// A unary operator that changes nothing (`sqrt(1)`, `2!`, `-(-3)`) makes no new solution.
    ///
    /// ```
    /// use exprsearch::{Budget, Equivalence, Puzzle, Rules};
    ///
    /// let hand = Puzzle::new(Rules::twenty_four(), [1, 2, 3, 4]);
    /// assert_eq!(hand.solutions(24, Equivalence::Formula, &Budget::default()).count(), 4);
    /// assert_eq!(hand.solutions(24, Equivalence::Coarse, &Budget::default()).count(), 3);
    /// ```
    pub fn solutions(&self, target: impl Into<Number>, equivalence: Equivalence, budget: &Budget) -> Solutions {
        let target = target.into();
        let mut meter = Meter::new(budget);
        Solutions(Some(engine::catalogue::solutions(self, &target, equivalence, &mut meter).unwrap_or_else(|| {
            Ok(engine::start(self, self.needs_negatives(&target), meter)?.into_solutions(&target, equivalence))
        })))
    }
}

/// The distinct solutions of a puzzle. If some may be missing, the last item is an `Err`.
#[derive(Debug)]
#[must_use]
pub struct Solutions(Option<Stop<Box<dyn Enumeration>>>);

impl Iterator for Solutions {
    type Item = Result<Expr, StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = self.0.as_mut()?.as_mut().map_err(|reason| *reason).and_then(|search| search.advance()).transpose();
        if !matches!(item, Some(Ok(_))) {
            self.0 = None;
        }
        item
    }
}

impl std::iter::FusedIterator for Solutions {}

/// Answers questions about one hand, each quicker for the tables that earlier ones left.
///
/// Verdicts are those of [`Puzzle`]'s methods of the same names. Which expression `solve` finds may depend on what was
/// asked before. A stop loses nothing: ask again with a larger budget.
///
/// ```
/// use exprsearch::{Budget, Puzzle, Rules};
///
/// let mut solver = Puzzle::new(Rules::countdown(), [25, 50, 75, 100, 3, 6]).solver();
/// assert_eq!((100..=999).filter(|&n| solver.solve(n, &Budget::default()).is_found()).count(), 832);
/// ```
#[derive(Debug)]
pub struct Solver {
    puzzle: Puzzle,
    /// Without negative values, and with them.
    engines: [Option<Box<dyn Search>>; 2],
    /// What a search that this solver is a part of holds besides. It counts against the memory limit.
    pub(crate) caller_bytes: usize,
}

impl Solver {
    /// As [`Puzzle::solve`].
    pub fn solve(&mut self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr> {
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

    /// As [`Puzzle::simplest`].
    pub fn simplest(&mut self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        let (target, mut first) = (target.into(), None);
        let result = self.ask(&target, &Meter::new(budget), |engine| {
            first = engine.solve(&target)?;
            if first.is_some() { engine.simplest(&target) } else { Ok(None) }
        });
        Outcome::from(result).map_partial(|()| first)
    }

    /// As [`Puzzle::rating`].
    pub fn rating(&mut self, target: impl Into<Number>, budget: &Budget) -> Outcome<Rating> {
        let target = target.into();
        self.ask(&target, &Meter::new(budget), |engine| engine.rating(&target)).into()
    }

    /// As [`Puzzle::nearest`].
    pub fn nearest(&mut self, target: impl Into<Number>, budget: &Budget) -> Outcome<Expr, Option<Expr>> {
        let (target, meter) = (target.into(), Meter::new(budget));
        let reach = if self.puzzle.stays_whole() && target.is_integer() { NEIGHBOURHOOD } else { 0 };
        let mut stopped = None;
        for offset in (0..=2 * reach).map(|turn| if turn % 2 == 0 { turn / 2 } else { -(turn + 1) / 2 }) {
            let neighbour = target.plus(&offset.into());
            match self.ask(&neighbour, &meter, |engine| engine.solve(&neighbour)) {
                Ok(Some(expr)) => return Outcome::Found(expr),
                Ok(None) => continue,
                Err(StopReason::SizeBound) => {}
                Err(reason) => stopped = Some(reason),
            }
            break;
        }
        let stopped =
            stopped.or_else(|| self.engine(self.puzzle.rules.negatives, &meter).and_then(Search::fill_all).err());
        let candidates = self.engines.iter_mut().flatten().filter_map(|engine| {
            let value = engine.nearest_value(&target)?;
            Some(((value.minus(&target).abs(), value), engine))
        });
        let best = candidates.min_by(|a, b| a.0.cmp(&b.0)).and_then(|((_, value), engine)| engine.recall(&value));
        match stopped {
            Some(reason) => {
                let distance = |expr: &Expr| expr.value().ok().map(|value| (value.minus(&target).abs(), value));
                let partial = best.into_iter().chain(engine::approach(&self.puzzle, &target)).min_by_key(distance);
                Outcome::Stopped { reason, partial }
            }
            None => best.map_or(Outcome::Impossible, Outcome::Found),
        }
    }

    /// As [`Puzzle::reachable`]. Afterwards [`solve`](Self::solve) has little to do for any of the values.
    pub fn reachable(&mut self, budget: &Budget) -> Outcome<Vec<Number>, Vec<Number>> {
        let (mut meter, mut values) = (Meter::new(budget), Vec::new());
        let result = self.engine(self.puzzle.rules.negatives, &meter).and_then(|engine| {
            let filled = engine.fill_all();
            let listed = list_in_runs(engine, &mut values, &mut meter);
            filled.and(listed)
        });
        values.sort();
        values.dedup();
        match result {
            Ok(()) if values.is_empty() => Outcome::Impossible,
            Ok(()) => Outcome::Found(values),
            Err(reason) => Outcome::Stopped { reason, partial: values },
        }
    }

    /// Puts a question about `target` to the engine that suits it.
    pub(crate) fn ask<T>(
        &mut self,
        target: &Number,
        meter: &Meter,
        question: impl FnOnce(&mut dyn Search) -> Stop<T>,
    ) -> Stop<T> {
        question(self.engine(self.puzzle.needs_negatives(target), meter)?)
    }

    /// All that counts against the memory limit.
    fn bytes(&self) -> usize {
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
            empty => empty.insert(engine::start(&self.puzzle, negatives, meter.fork())?).as_mut(),
        };
        engine.set_caller_bytes(held);
        Ok(engine)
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
