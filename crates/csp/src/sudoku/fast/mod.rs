//! The specialised solver: no explanations, only speed.

mod kernel;
mod lanes;

pub(super) use lanes::{Lanes, Tally};

use super::sets::Digits;
use super::{Candidates, Grid, Puzzle};
use crate::{Budget, Count, StopReason};
use search_support::meter::Meter;

/// The most puzzles that are read ahead, to keep the lanes full.
const LARGEST_BATCH: usize = 1024;

/// What a puzzle of a batch takes, even as pencil marks.
const BYTES_PER_JOB: usize = size_of::<Puzzle>() + size_of::<Candidates>() + size_of::<Tally>();

/// How many solutions a puzzle has, with the evidence.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub enum Verdict {
    /// There is none.
    Impossible,
    /// This is the only one.
    Unique(Grid),
    /// These are two of them.
    Multiple(Grid, Grid),
}

impl Verdict {
    /// The solution, if there is exactly one.
    pub fn unique(self) -> Option<Grid> {
        if let Self::Unique(solution) = self { Some(solution) } else { None }
    }

    fn of(tally: &Tally) -> Self {
        match tally.count {
            0 => Self::Impossible,
            1 => Self::Unique(tally.first[0]),
            _ => Self::Multiple(tally.first[0], tally.first[1]),
        }
    }
}

pub(super) fn verdict(domains: &[Digits; 81], meter: &mut Meter) -> Result<Verdict, StopReason> {
    let mut tally = [Tally::default()];
    Lanes::new().search(&|_| *domains, &mut tally, 2, meter)?;
    Ok(Verdict::of(&tally[0]))
}

/// Solves a puzzle, and proves whether the solution is unique. [`solve_all`] takes a budget.
pub fn solve(puzzle: impl Into<Puzzle>) -> Verdict {
    let mut unlimited = Meter::new(&Budget::default());
    verdict(&puzzle.into().domains(), &mut unlimited).expect("the default budget limits neither time nor work")
}

/// The verdict on each puzzle, in order. It solves sixteen at a time, and so is faster than calls of [`solve`].
///
/// It reads up to 1,024 puzzles ahead. The budget covers them all, and its clock starts now.
///
/// ```
/// use csp::Budget;
/// use csp::sudoku::{self, Grid, Verdict};
///
/// let verdicts: Vec<_> = sudoku::solve_all([Grid::default(); 3], &Budget::default()).collect::<Result<_, _>>()?;
/// assert!(matches!(verdicts[2], Verdict::Multiple(..)));
/// # Ok::<(), csp::StopReason>(())
/// ```
pub fn solve_all<I>(puzzles: I, budget: &Budget) -> impl Iterator<Item = Result<Verdict, StopReason>> + use<I>
where
    I: IntoIterator<Item: Into<Puzzle>>,
{
    let (mut lanes, mut meter) = (Lanes::new(), Meter::new(budget));
    // Half the memory is for the lanes, and a vector that grows holds up to three times its length for a moment.
    let batch_size = (meter.memory_limit() / 2 / 3 / BYTES_PER_JOB).clamp(1, LARGEST_BATCH);
    let mut puzzles = Some(puzzles.into_iter().map(Into::into).fuse());
    let (mut batch, mut tallies, mut answered) = (Vec::<Puzzle>::new(), Vec::new(), 0);
    std::iter::from_fn(move || {
        if answered == tallies.len() {
            batch.clear();
            batch.extend(puzzles.as_mut()?.take(batch_size));
            tallies.clear();
            tallies.resize(batch.len(), Tally::default());
            answered = 0;
            if let Err(reason) = lanes.search(&|job| batch[job].domains(), &mut tallies, 2, &mut meter) {
                (puzzles, answered) = (None, tallies.len());
                return Some(Err(reason));
            }
        }
        let tally = tallies.get(answered)?;
        answered += 1;
        Some(Ok(Verdict::of(tally)))
    })
}

/// The number of solutions. A grid with few clues has too many to count, so give the budget a limit.
pub fn count(puzzle: impl Into<Puzzle>, budget: &Budget) -> Count {
    let (domains, mut tally) = (puzzle.into().domains(), [Tally::default()]);
    match Lanes::new().search(&|_| domains, &mut tally, u64::MAX, &mut Meter::new(budget)) {
        Ok(()) => Count::Exact(tally[0].count),
        Err(reason) => Count::Stopped { reason, at_least: tally[0].count },
    }
}
