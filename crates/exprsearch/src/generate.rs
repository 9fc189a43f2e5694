//! Deals solvable puzzles from a seed.

use crate::engine::{MAX_NUMBERS, Stop};
use crate::{Budget, Number, Puzzle, Rating, Rules, StopReason, Task};
use rustc_hash::{FxHashMap, FxHashSet};
use search_support::meter::Meter;
use search_support::random::Rng;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Difficulties are cut from this many solvable deals, which no seed changes.
const SAMPLE: usize = 150;
/// After this many deals in a row that came before, or fewer if few have come, there are taken to be no new ones.
const PATIENCE: usize = 400_000;
/// For each task; some seconds' worth.
const DEFAULT_WORK: u64 = 1 << 28;
/// Dealing and setting up a search take about as long as this many of its steps.
const WORK_PER_DEAL: u64 = 256;
/// An entry in the set of past deals while it doubles, without its numbers.
const DEAL_BYTES: usize = 168;

/// A third of the solvable puzzles that a [`Generator`] deals, by [`Rating`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// The easiest third.
    Easy,
    /// The middle third.
    Medium,
    /// The hardest third.
    Hard,
}

/// Why nothing can be dealt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DealError {
    /// A hand would be empty, or larger than the deck or the engine allows.
    #[error("a hand must have from 1 to {most} numbers")]
    #[non_exhaustive]
    HandSize {
        /// The most that it may have.
        most: usize,
    },
    /// The range of numbers is empty.
    #[error("the range of numbers is empty")]
    NoNumbers,
    /// The range of targets is empty.
    #[error("the range of targets is empty")]
    NoTargets,
}

#[derive(Clone, Debug)]
enum Source {
    Deck(Arc<[Number]>),
    Range(RangeInclusive<i64>),
}

/// Deals solvable puzzles, each with its simplest answer and its difficulty.
///
/// ```
/// use exprsearch::{Budget, Generator, Difficulty};
///
/// let generator = Generator::countdown().with_difficulty(Difficulty::Hard).with_seed(7);
/// for task in generator.tasks(&Budget::default()).take(3) {
///     let task = task?;
///     assert!(task.puzzle().check(task.answer().unwrap(), task.target()).is_ok());
/// }
/// # Ok::<(), exprsearch::StopReason>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Generator {
    rules: Rules,
    source: Source,
    size: usize,
    targets: RangeInclusive<i64>,
    level: Option<Difficulty>,
    seed: u64,
}

impl Generator {
    /// Four numbers from 1 to 13, to make 24.
    pub fn twenty_four() -> Self {
        let source = Source::Range(1..=13);
        Self { rules: Rules::twenty_four(), source, size: 4, targets: 24..=24, level: None, seed: 0 }
    }

    /// Six of Countdown's 24 tiles, to make a target from 100 to 999.
    pub fn countdown() -> Self {
        let source = Source::Deck(crate::census::tiles().iter().map(Number::from).collect());
        Self { rules: Rules::countdown(), source, size: 6, targets: 100..=999, level: None, seed: 0 }
    }

    /// The rules of the puzzles.
    pub fn with_rules(self, rules: Rules) -> Self {
        Self { rules, ..self }
    }

    /// Draws each number from this range, so that any may repeat.
    pub fn with_numbers(self, range: RangeInclusive<i64>) -> Result<Self, DealError> {
        if range.is_empty() { Err(DealError::NoNumbers) } else { Ok(Self { source: Source::Range(range), ..self }) }
    }

    /// Draws `size` cards from this deck, none twice.
    pub fn with_deck(self, deck: impl IntoIterator<Item = impl Into<Number>>, size: usize) -> Result<Self, DealError> {
        Self { source: Source::Deck(deck.into_iter().map(Into::into).collect()), ..self }.with_hand_size(size)
    }

    /// How many numbers a puzzle has.
    pub fn with_hand_size(self, size: usize) -> Result<Self, DealError> {
        let most = if let Source::Deck(deck) = &self.source { deck.len().min(MAX_NUMBERS) } else { MAX_NUMBERS };
        if (1..=most).contains(&size) { Ok(Self { size, ..self }) } else { Err(DealError::HandSize { most }) }
    }

    /// Draws the target from this range.
    pub fn with_targets(self, targets: RangeInclusive<i64>) -> Result<Self, DealError> {
        if targets.is_empty() { Err(DealError::NoTargets) } else { Ok(Self { targets, ..self }) }
    }

    /// Keeps only puzzles of this difficulty.
    pub fn with_difficulty(self, level: Difficulty) -> Self {
        Self { level: Some(level), ..self }
    }

    /// The seed, which is 0 at first.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// An endless list of tasks, in which none comes twice until no new one can be found.
    ///
    /// The budget is for each task, and once more for the sample that a difficulty needs. Unless it limits work or time, a default limit of work ends the list if no deal
    /// is solvable.
    pub fn tasks(&self, budget: &Budget) -> Tasks {
        let (generator, budget, rng) = (self.clone(), budget.clone(), Rng::new(self.seed));
        Tasks { generator, budget, rng, band: None, dealt: FxHashSet::default(), dealt_bytes: 0, ended: false }
    }

    fn deal(&self, rng: &mut Rng, meter: &mut Meter) -> Stop<Deal> {
        meter.spend(WORK_PER_DEAL)?;
        let draw = |range: &RangeInclusive<i64>, rng: &mut Rng| {
            let span = range.end().abs_diff(*range.start()).checked_add(1);
            let offset = if let Some(span) = span { rng.below(span) } else { rng.bits() };
            Number::from(range.start().wrapping_add_unsigned(offset))
        };
        let mut numbers: Vec<_> = match &self.source {
            Source::Range(range) => (0..self.size).map(|_| draw(range, rng)).collect(),
            Source::Deck(deck) => draw_cards(deck, self.size, rng),
        };
        if !self.rules.ordered {
            numbers.sort_unstable();
        }
        Ok((numbers, draw(&self.targets, rng)))
    }

    /// The task, if it can be solved and its difficulty is in `band`. The caller holds `held` bytes.
    fn rate(&self, (numbers, target): Deal, band: &Band, held: usize, meter: &Meter) -> Stop<Option<Task>> {
        let puzzle = Puzzle::new(self.rules.clone(), numbers);
        let mut solver = puzzle.solver();
        solver.caller_bytes = held;
        let rated = solver.ask(&target, meter, |engine| {
            let Some(difficulty) = engine.rating(&target)? else { return Ok(None) };
            let wanted = band.as_ref().is_none_or(|band| band.contains(&difficulty));
            Ok(if wanted { engine.simplest(&target)?.map(|expr| (expr, difficulty)) } else { None })
        });
        let rated = if rated == Err(StopReason::SizeBound) { None } else { rated? };
        Ok(rated.map(|(expr, difficulty)| {
            let mut task = Task::new(puzzle, target).with_answer(Some(expr.to_string()));
            task.difficulty = Some(difficulty);
            task
        }))
    }

    fn band(&self, level: Difficulty, budget: &Budget) -> Stop<RangeInclusive<Rating>> {
        let (mut rng, mut sample) = (Rng::new(u64::MAX), Vec::new());
        // A limit on work is for each deal of the sample, but all share one deadline.
        let clock = Meter::new(budget);
        while sample.len() < SAMPLE {
            let mut meter = Meter::with_default_work_limit(&clock.remaining(), DEFAULT_WORK);
            sample.push(loop {
                let deal = self.deal(&mut rng, &mut meter)?;
                if let Some(difficulty) = self.rate(deal, &None, 0, &meter)?.and_then(|task| task.difficulty) {
                    break difficulty;
                }
            });
        }
        sample.sort_unstable();
        let cuts = [Rating::of_bits(f64::MIN), sample[SAMPLE / 3], sample[2 * SAMPLE / 3], Rating::of_bits(f64::MAX)];
        Ok(cuts[level as usize]..=cuts[level as usize + 1])
    }
}

/// Draws `count` cards, none twice: a Fisher-Yates shuffle that stops early.
///
/// The last card fills the gap that each draw leaves. Only those moves are recorded, so a large deck costs no more than
/// a small one.
fn draw_cards(deck: &[Number], count: usize, rng: &mut Rng) -> Vec<Number> {
    let mut moved = FxHashMap::<usize, usize>::default();
    let draw = |drawn: usize| {
        let left = deck.len() - drawn;
        let place = rng.index(left);
        let [card, last] = [place, left - 1].map(|place| moved.get(&place).copied().unwrap_or(place));
        moved.insert(place, last);
        deck[card].clone()
    };
    (0..count).map(draw).collect()
}

/// Numbers and a target.
type Deal = (Vec<Number>, Number);
type Band = Option<RangeInclusive<Rating>>;

/// The tasks of a [`Generator`]. The list ends only at a limit, with an `Err`.
#[derive(Clone, Debug)]
#[must_use]
pub struct Tasks {
    generator: Generator,
    budget: Budget,
    rng: Rng,
    band: Band,
    dealt: FxHashSet<Deal>,
    dealt_bytes: usize,
    ended: bool,
}

impl Tasks {
    fn find(&mut self) -> Stop<Task> {
        if let (None, Some(level)) = (&self.band, self.generator.level) {
            self.band = Some(self.generator.band(level, &self.budget)?);
        }
        let (mut meter, mut repeats) = (Meter::with_default_work_limit(&self.budget, DEFAULT_WORK), 0);
        loop {
            let deal = self.generator.deal(&mut self.rng, &mut meter)?;
            let bytes = DEAL_BYTES + deal.0.iter().map(|n| size_of::<Number>() + n.heap_bytes()).sum::<usize>();
            meter.check_memory(self.dealt_bytes + bytes)?;
            if self.dealt.insert(deal.clone()) {
                self.dealt_bytes += bytes;
                repeats = 0;
            } else {
                repeats += 1;
            }
            if repeats == PATIENCE.min(256 * self.dealt.len()) {
                (self.dealt, self.dealt_bytes) = (FxHashSet::default(), 0);
            } else if repeats == 0
                && let Some(task) = self.generator.rate(deal, &self.band, self.dealt_bytes, &meter)?
            {
                return Ok(task);
            }
        }
    }
}

impl Iterator for Tasks {
    type Item = Result<Task, StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        let item = (!self.ended).then(|| self.find())?;
        self.ended = item.is_err();
        Some(item)
    }
}

impl std::iter::FusedIterator for Tasks {}
