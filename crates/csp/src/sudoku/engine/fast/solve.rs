//! Solving and counting, for one puzzle or a stream of them.

use super::bands::{self, Inferred};
use super::lanes::{Lanes, Tally};
use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::puzzle::Puzzle;
use crate::sudoku::model::sets::Digits;
use search_support::meter::Meter;
use search_support::{Budget, Count, StopReason};

/// The most puzzles that are read ahead, to keep the lanes full.
const LARGEST_BATCH: usize = 1024;

/// What a puzzle of a batch takes, even as pencil marks.
const BYTES_PER_JOB: usize = size_of::<Puzzle>() + size_of::<Candidates>() + size_of::<Tally>();

/// How many solutions a puzzle has, with the evidence.
///
/// It is what [`solve`] returns. A proper puzzle is `Unique`. For one with too few clues, the two solutions show where
/// to add another.
///
/// ```
/// use csp::sudoku::{self, Grid, Verdict};
///
/// let verdict = sudoku::solve(Grid::default());
/// assert!(matches!(verdict, Verdict::Multiple(one, other) if one != other));
/// assert_eq!(verdict.unique(), None);
/// ```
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

/// Two solutions are enough to tell the three verdicts apart.
pub(crate) fn verdict(domains: &[Digits; 81], meter: &mut Meter) -> Result<Verdict, StopReason> {
    meter.spend(1)?;
    let narrowed = match bands::infer(domains) {
        Inferred::Solved(solution) => return Ok(Verdict::Unique(solution)),
        Inferred::Open(narrowed) => narrowed,
    };
    let mut tally = [Tally::default()];
    Lanes::new().search(&|_| narrowed, &mut tally, 2, meter)?;
    Ok(Verdict::of(&tally[0]))
}

/// Solves a puzzle, and proves whether the solution is unique.
///
/// For many puzzles, [`solve_all_with`] is faster; for the steps that a person would take, use
/// [`explain`](crate::sudoku::explain).
///
/// ```
/// use csp::sudoku::{self, Grid};
///
/// let puzzle: Grid = "37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28".parse()?;
/// let solution = sudoku::solve(puzzle).unique().ok_or("not a proper puzzle")?;
/// assert!(solution.to_string().starts_with("372598146"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[allow(clippy::missing_panics_doc, reason = "no puzzle comes near the default budget")]
pub fn solve(puzzle: impl Into<Puzzle>) -> Verdict {
    solve_with(puzzle, &Budget::default()).expect("the default budget limits neither time nor work")
}

/// As [`solve`], within a budget.
///
/// # Errors
/// If the budget runs out.
///
/// ```
/// use csp::sudoku::{self, Grid};
/// use csp::{Budget, StopReason};
///
/// let verdict = sudoku::solve_with(Grid::default(), &Budget::default().with_work_limit(1));
/// assert_eq!(verdict, Err(StopReason::WorkLimit));
/// ```
pub fn solve_with(puzzle: impl Into<Puzzle>, budget: &Budget) -> Result<Verdict, StopReason> {
    verdict(&puzzle.into().domains(), &mut Meter::new(budget))
}

/// The verdict on each puzzle, in order. It solves sixteen at a time, and so is faster than calls of [`solve`].
///
/// It reads up to 1,024 puzzles ahead, and fewer if the memory limit is small. The budget covers them all, and its
/// clock starts now. If it runs out, the last item is the reason.
///
/// ```
/// use csp::Budget;
/// use csp::sudoku;
///
/// let puzzles = sudoku::samples().map(|(_, puzzle)| puzzle);
/// let verdicts: Vec<_> = sudoku::solve_all_with(puzzles, &Budget::default()).collect::<Result<_, _>>()?;
/// assert_eq!(verdicts.iter().filter_map(|verdict| verdict.unique()).count(), 40);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve_all_with<I>(puzzles: I, budget: &Budget) -> impl Iterator<Item = Result<Verdict, StopReason>> + use<I>
where
    I: IntoIterator<Item: Into<Puzzle>>,
{
    let (mut lanes, mut meter) = (Lanes::new(), Meter::new(budget));
    // Half the memory is for the lanes, and a vector that grows holds up to three times its length for a moment.
    let batch_size = (meter.memory_limit() / 2 / 3 / BYTES_PER_JOB).clamp(1, LARGEST_BATCH);
    // It is `None` after a stop.
    let mut unread = Some(puzzles.into_iter().map(Into::into).fuse());
    let (mut batch, mut tallies, mut answered) = (Vec::<Puzzle>::new(), Vec::new(), 0);
    std::iter::from_fn(move || {
        if answered == tallies.len() {
            batch.clear();
            batch.extend(unread.as_mut()?.take(batch_size));
            tallies.clear();
            tallies.resize(batch.len(), Tally::default());
            answered = 0;
            if let Err(reason) = lanes.search(&|job| batch[job].domains(), &mut tallies, 2, &mut meter) {
                unread = None;
                tallies.clear();
                return Some(Err(reason));
            }
        }
        let tally = tallies.get(answered)?;
        answered += 1;
        Some(Ok(Verdict::of(tally)))
    })
}

/// The number of solutions. A grid with few clues has too many to count, so give the budget a limit.
///
/// ```
/// use csp::Budget;
/// use csp::sudoku::{self, Grid};
///
/// let puzzle: Grid = "37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28".parse()?;
/// let budget = Budget::default().with_work_limit(1000);
/// assert_eq!(sudoku::count_with(puzzle, &budget).exact(), Some(1));
/// assert!(sudoku::count_with(Grid::default(), &budget).at_least() >= 100);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn count_with(puzzle: impl Into<Puzzle>, budget: &Budget) -> Count {
    let (domains, mut tally) = (puzzle.into().domains(), [Tally::default()]);
    match Lanes::new().search(&|_| domains, &mut tally, u64::MAX, &mut Meter::new(budget)) {
        Ok(()) => Count::Exact(tally[0].count),
        Err(reason) => Count::Stopped { reason, at_least: tally[0].count },
    }
}
