//! Making puzzles of a chosen kind.
//!
//! Puzzles are dug out of random grids a batch at a time, with no regard to difficulty, and then graded one by one
//! until one fits. The sizes of the batches are fixed, since they decide the order of the random draws.

use super::dig::Digger;
use super::explain::{Explainer, SolvePath};
use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::rating::Difficulty;
use crate::sudoku::model::sets::Cells;
use crate::sudoku::model::symmetry::Symmetry;
use crate::sudoku::model::technique::Technique;
use search_support::meter::Meter;
use search_support::{Budget, Outcome, StopReason};

const FIRST_BATCH: usize = 4;
const LARGEST_BATCH: usize = 128;

/// What a draft takes while it is dug, with its orbits and its tally; counted twice, since the solver has half the
/// memory.
const BYTES_PER_DRAFT: usize = 2 * 2560;

/// An easy puzzle keeps this many clues, unless it is to be minimal.
const EASY_CLUES: usize = 34;

/// Some minutes' worth; the rarest kinds of puzzle take seconds.
const DEFAULT_WORK_LIMIT: u64 = 200_000_000;

/// Makes puzzles with exactly one solution.
///
/// Choose the kind with the setters, then ask for one puzzle or for [many](Self::puzzles_with).
/// [`sheet_svg`](crate::sudoku::sheet_svg) prints them.
///
/// ```
/// use csp::Budget;
/// use csp::sudoku::{self, Difficulty, Generator, Symmetry};
///
/// let generator = Generator::new().with_difficulty(Difficulty::Hard).with_symmetry(Symmetry::HalfTurn);
/// let puzzle = generator.with_seed(7).generate_with(&Budget::default()).into_result()?;
/// let rating = sudoku::explain(puzzle).into_result()?.rating().ok_or("unsolved")?;
/// assert_eq!(rating.difficulty(), Difficulty::Hard);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Generator {
    difficulty: Option<Difficulty>,
    symmetry: Symmetry,
    minimal: bool,
    seed: u64,
}

impl Generator {
    /// A generator of puzzles of any difficulty and no symmetry.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes only puzzles that [`explain`](crate::sudoku::explain) rates in this band.
    pub fn with_difficulty(mut self, difficulty: Difficulty) -> Self {
        self.difficulty = Some(difficulty);
        self
    }

    /// Gives the pattern of clues this symmetry.
    pub fn with_symmetry(mut self, symmetry: Symmetry) -> Self {
        self.symmetry = symmetry;
        self
    }

    /// Whether to make only puzzles from which no single clue can be taken without allowing a second solution.
    pub fn with_minimal(mut self, minimal: bool) -> Self {
        self.minimal = minimal;
        self
    }

    /// Chooses among the puzzles: the same seed gives the same ones. It is 0 at first.
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.seed = seed;
        self
    }

    /// One puzzle: the first of [`puzzles_with`](Self::puzzles_with). It is never `Impossible`.
    pub fn generate_with(&self, budget: &Budget) -> Outcome<Grid> {
        self.puzzles_with(budget).next().transpose().into()
    }

    /// Puzzles without end, and faster than one seed each would give them.
    ///
    /// Each has the whole budget; one with no limit on time or work is given a limit on work.
    ///
    /// If it runs out, the last item is the reason.
    ///
    /// ```
    /// use csp::Budget;
    /// use csp::sudoku::{self, Generator};
    ///
    /// for puzzle in Generator::new().puzzles_with(&Budget::default()).take(10) {
    ///     assert!(sudoku::solve(puzzle?).unique().is_some());
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn puzzles_with(&self, budget: &Budget) -> impl Iterator<Item = Result<Grid, StopReason>> + use<> {
        let (generator, budget) = (*self, budget.clone());
        let mut stock = Some(Stock { digger: Digger::new(self.seed), ungraded: Vec::new(), batch: FIRST_BATCH });
        std::iter::from_fn(move || {
            let mut meter = Meter::with_default_work_limit(&budget, DEFAULT_WORK_LIMIT);
            let next = generator.next(stock.as_mut()?, &mut meter);
            if next.is_err() {
                stock = None;
            }
            Some(next)
        })
    }

    fn next(&self, stock: &mut Stock, meter: &mut Meter) -> Result<Grid, StopReason> {
        loop {
            let Some(puzzle) = stock.ungraded.pop() else {
                self.restock(stock, meter)?;
                continue;
            };
            if self.difficulty.map_or(Ok(true), |wanted| is_graded(puzzle, wanted, meter))? {
                return Ok(puzzle);
            }
        }
    }

    fn restock(&self, Stock { digger, ungraded, batch }: &mut Stock, meter: &mut Meter) -> Result<(), StopReason> {
        let fewest = if self.difficulty == Some(Difficulty::Easy) && !self.minimal { EASY_CLUES } else { 0 };
        meter.check_memory(*batch * BYTES_PER_DRAFT)?;
        let mut drafts = digger.fill(*batch, meter)?;
        *batch = (*batch * 4).min(LARGEST_BATCH);
        digger.dig(&mut drafts, &self.symmetry.orbits(), fewest, meter)?;
        let symmetric: Vec<Cells> = drafts.iter().map(|draft| draft.clues).collect();
        if self.minimal && self.symmetry != Symmetry::None {
            // No whole orbit can go, but a single clue might; such a draft is dropped.
            digger.dig(&mut drafts, &Symmetry::None.orbits(), 0, meter)?;
        }
        let kept = drafts.iter().zip(symmetric).filter(|(draft, clues)| draft.clues == *clues);
        ungraded.extend(kept.map(|(draft, _)| draft.puzzle()));
        Ok(())
    }
}

/// What a run of puzzles keeps from one to the next.
struct Stock {
    digger: Digger,
    ungraded: Vec<Grid>,
    /// How many to make next. It starts small, so that the first puzzle comes soon.
    batch: usize,
}

/// Tries no technique harder than `wanted`. What the patterns cannot finish is extreme.
fn is_graded(puzzle: Grid, wanted: Difficulty, meter: &mut Meter) -> Result<bool, StopReason> {
    let count = Technique::PATTERNS.partition_point(|technique| technique.rating().difficulty() <= wanted);
    let mut path = SolvePath::starting_at(puzzle.into());
    Explainer::new().with_techniques(&Technique::PATTERNS[..count]).extend(&mut path, meter)?;
    Ok(path.rating().map_or(Difficulty::Extreme, |rating| rating.difficulty()) == wanted)
}
