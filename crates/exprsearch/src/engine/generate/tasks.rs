//! The tasks of a generator, by rejection sampling: deal, and keep what is new, solvable and of the right difficulty.

use crate::engine::generate::deal::Deal;
use crate::engine::generate::generator::{Difficulty, Generator};
use crate::engine::limits::Stop;
use crate::model::puzzle::Puzzle;
use crate::model::rating::Rating;
use crate::model::task::Task;
use rustc_hash::FxHashSet;
use search_support::meter::Meter;
use search_support::random::Rng;
use search_support::{Budget, StopReason};
use std::ops::RangeInclusive;

/// Difficulties are cut from this many solvable deals, which no seed changes.
const SAMPLE_SIZE: usize = 150;
const SAMPLE_SEED: u64 = u64::MAX;
/// After this many repeats in a row for each deal so far, there are taken to be no new ones.
const REPEATS_PER_DEAL: usize = 256;
/// However many deals there have been, so many repeats in a row are enough.
const MAX_REPEATS_IN_A_ROW: usize = 400_000;
/// For each task; some seconds' worth.
const DEFAULT_WORK: u64 = 1 << 28;
/// Dealing and setting up a search take about as long as this many of its steps.
const WORK_PER_DEAL: u64 = 256;

/// The ratings of one [`Difficulty`].
type Band = RangeInclusive<Rating>;

impl Generator {
    /// An endless list of tasks, in which none comes twice until no new one can be found.
    ///
    /// The budget is for each task, and once more for the sample that a difficulty needs. Unless it limits work or
    /// time, a default limit of work ends the list if no deal is solvable. See [`Generator`] for an example.
    pub fn tasks_with(&self, budget: &Budget) -> Tasks {
        Tasks {
            generator: self.clone(),
            budget: budget.clone(),
            rng: Rng::new(self.seed),
            band: None,
            dealt: FxHashSet::default(),
            dealt_bytes: 0,
            ended: false,
        }
    }

    /// The task, if the deal can be solved and its rating is in `band`. The caller holds `held` bytes.
    fn task_of(&self, deal: Deal, band: Option<&Band>, held: usize, meter: &Meter) -> Stop<Option<Task>> {
        let (puzzle, target) = (Puzzle::new(self.rules.clone(), deal.numbers), deal.target);
        let mut solver = puzzle.solver();
        solver.caller_bytes = held;
        let rated = solver.ask(&target, meter, |engine| {
            let Some(rating) = engine.rating(&target)? else { return Ok(None) };
            let is_wanted = band.is_none_or(|band| band.contains(&rating));
            Ok(if is_wanted { engine.simplest(&target)?.map(|expr| (expr, rating)) } else { None })
        });
        match rated {
            Ok(Some((answer, rating))) => {
                let mut task = Task::new(puzzle, target).with_answer(Some(answer.to_string()));
                task.difficulty = Some(rating);
                Ok(Some(task))
            }
            // A deal that has no solution within the bounds is passed over, proved so or not.
            Ok(None) | Err(StopReason::SizeBound) => Ok(None),
            Err(reason) => Err(reason),
        }
    }

    /// Cuts a sample of ratings at its tertiles.
    fn band(&self, level: Difficulty, budget: &Budget) -> Stop<Band> {
        let (mut rng, mut sample) = (Rng::new(SAMPLE_SEED), Vec::new());
        // A limit on work is for each deal of the sample, but all share one deadline.
        let clock = Meter::new(budget);
        while sample.len() < SAMPLE_SIZE {
            let mut meter = Meter::with_default_work_limit(&clock.remaining(), DEFAULT_WORK);
            sample.push(self.next_rating(&mut rng, &mut meter)?);
        }
        sample.sort_unstable();
        let (lower, upper) = (sample[SAMPLE_SIZE / 3], sample[2 * SAMPLE_SIZE / 3]);
        Ok(match level {
            Difficulty::Easy => Rating::of_bits(f64::MIN)..=lower,
            Difficulty::Medium => lower..=upper,
            Difficulty::Hard => upper..=Rating::of_bits(f64::MAX),
        })
    }

    /// The rating of the next deal that can be solved.
    fn next_rating(&self, rng: &mut Rng, meter: &mut Meter) -> Stop<Rating> {
        loop {
            meter.spend(WORK_PER_DEAL)?;
            if let Some(rating) = self.task_of(self.deal(rng), None, 0, meter)?.and_then(|task| task.difficulty) {
                return Ok(rating);
            }
        }
    }
}

/// The tasks of a [`Generator`], from [`Generator::tasks_with`]. The list ends only at a limit, with an `Err`.
///
/// ```
/// use exprsearch::{Budget, Generator};
///
/// let tasks = Generator::twenty_four().tasks_with(&Budget::default());
/// let five = tasks.take(5).collect::<Result<Vec<_>, _>>()?;
/// assert!(five.iter().all(|task| task.answer().is_some()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Tasks {
    generator: Generator,
    budget: Budget,
    rng: Rng,
    /// Worked out for the first task, if a difficulty was asked for.
    band: Option<Band>,
    /// The deals since the list last ran out of new ones, kept or not.
    dealt: FxHashSet<Deal>,
    dealt_bytes: usize,
    ended: bool,
}

impl Tasks {
    fn next_task(&mut self) -> Stop<Task> {
        if let (None, Some(level)) = (&self.band, self.generator.level) {
            self.band = Some(self.generator.band(level, &self.budget)?);
        }
        let mut meter = Meter::with_default_work_limit(&self.budget, DEFAULT_WORK);
        loop {
            let deal = self.new_deal(&mut meter)?;
            if let Some(task) = self.generator.task_of(deal, self.band.as_ref(), self.dealt_bytes, &meter)? {
                return Ok(task);
            }
        }
    }

    /// A deal that has not come before. When there seem to be none left, all are new again.
    fn new_deal(&mut self, meter: &mut Meter) -> Stop<Deal> {
        let mut repeats = 0;
        loop {
            meter.spend(WORK_PER_DEAL)?;
            let deal = self.generator.deal(&mut self.rng);
            meter.check_memory(self.dealt_bytes + deal.bytes())?;
            if self.dealt.insert(deal.clone()) {
                self.dealt_bytes += deal.bytes();
                return Ok(deal);
            }
            repeats += 1;
            if repeats == MAX_REPEATS_IN_A_ROW.min(REPEATS_PER_DEAL * self.dealt.len()) {
                (self.dealt, self.dealt_bytes) = (FxHashSet::default(), 0);
            }
        }
    }
}

impl Iterator for Tasks {
    type Item = Result<Task, StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.ended {
            return None;
        }
        let item = self.next_task();
        self.ended = item.is_err();
        Some(item)
    }
}

impl std::iter::FusedIterator for Tasks {}
