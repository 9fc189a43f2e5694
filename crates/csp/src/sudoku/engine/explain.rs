//! Solving as a person would, the easiest step first.

use super::fast::solve::{Verdict, verdict};
use super::techniques::finder::Query;
use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::position::Position;
use crate::sudoku::model::puzzle::Puzzle;
use crate::sudoku::model::rating::Rating;
use crate::sudoku::model::step::{Step, hardest};
use crate::sudoku::model::technique::Technique;
use search_support::meter::Meter;
use search_support::{Budget, Outcome, StopReason};

/// The techniques to solve with, in the order in which they are tried. The default is [`Technique::ALL`].
///
/// Use it where [`explain`] is too much: to keep to what a learner knows, or to take one step at a time.
///
/// ```
/// use csp::Budget;
/// use csp::sudoku::{Explainer, Grid, Technique};
///
/// let puzzle: Grid = "37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28".parse()?;
/// let budget = Budget::default();
/// let singles = Explainer::new().with_techniques(&[Technique::HiddenSingle, Technique::NakedSingle]);
/// let path = singles.explain_with(puzzle, &budget).into_result()?;
/// assert!(!path.is_solved());
///
/// let next = Explainer::new().next_step_with(path.end(), &budget).into_result()?;
/// assert!(next.rating() > Technique::HiddenSingle.rating());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Explainer {
    pub(super) techniques: Vec<Technique>,
}

/// The steps from a puzzle to its solution, or as far as they go.
///
/// [`explain`] and [`Explainer::explain_with`] return one, also as the partial result of a stop.
///
/// ```
/// use csp::sudoku::{self, Grid};
///
/// let puzzle: Grid = "37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28".parse()?;
/// let path = sudoku::explain(puzzle).into_result()?;
/// let placed = path.steps().iter().filter_map(|step| step.placed()).count();
/// assert_eq!(puzzle.iter().count() + placed, 81);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolvePath {
    steps: Vec<Step>,
    end: Candidates,
    is_ambiguous: bool,
}

/// Solves a puzzle step by step with every technique, and so rates it. It is [`explain_with`] with the default budget.
///
/// ```
/// use csp::sudoku::{self, Grid};
///
/// let puzzle: Grid = "37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28".parse()?;
/// let path = sudoku::explain(puzzle).into_result()?;
/// assert_eq!(path.rating().ok_or("several solutions")?.to_string(), "4.2");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain(puzzle: impl Into<Puzzle>) -> Outcome<SolvePath, SolvePath> {
    explain_with(puzzle, &Budget::default())
}

/// As [`Explainer::explain_with`], with every technique. A stop keeps the steps so far.
///
/// ```
/// use csp::sudoku::{self, Grid};
/// use csp::{Budget, Outcome};
///
/// let puzzle: Grid = "37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28".parse()?;
/// let outcome = sudoku::explain_with(puzzle, &Budget::default().with_work_limit(200));
/// assert!(matches!(outcome, Outcome::Stopped { partial, .. } if !partial.steps().is_empty()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn explain_with(puzzle: impl Into<Puzzle>, budget: &Budget) -> Outcome<SolvePath, SolvePath> {
    Explainer::new().explain_with(puzzle, budget)
}

impl Default for Explainer {
    fn default() -> Self {
        Self { techniques: Technique::ALL.to_vec() }
    }
}

impl Explainer {
    /// An explainer with every technique.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses only these techniques. Each step is of the first of them that has one.
    pub fn with_techniques(mut self, techniques: &[Technique]) -> Self {
        self.techniques = techniques.to_vec();
        self
    }

    /// A step of the first technique that has one; `Impossible` if none has.
    pub fn next_step_with(&self, candidates: &Candidates, budget: &Budget) -> Outcome<Step> {
        self.step(&candidates.position(), &Query::BEST, &mut Meter::new(budget)).into()
    }

    /// Takes steps until there are none; `Impossible` if the puzzle has no solution.
    ///
    /// The path falls short of a solution if there are several, or if the techniques are too weak.
    pub fn explain_with(&self, puzzle: impl Into<Puzzle>, budget: &Budget) -> Outcome<SolvePath, SolvePath> {
        self.path_from(puzzle.into().candidates(), budget)
    }

    /// It is not generic, so that the techniques are compiled here and not again in each caller's crate.
    fn path_from(&self, start: Candidates, budget: &Budget) -> Outcome<SolvePath, SolvePath> {
        let mut path = SolvePath { steps: Vec::new(), end: start, is_ambiguous: false };
        let meter = &mut Meter::new(budget);
        match verdict(&path.end.domains(), meter) {
            Ok(Verdict::Impossible) => return Outcome::Impossible,
            Ok(Verdict::Unique(_)) => {}
            Ok(Verdict::Multiple(..)) => path.is_ambiguous = true,
            Err(reason) => return Outcome::Stopped { reason, partial: path },
        }
        let ending = self.extend(&mut path.end.position(), &mut path.steps, meter);
        path.steps.iter().for_each(|step| path.end.apply(step));
        match ending {
            Ok(()) => Outcome::Found(path),
            Err(reason) => Outcome::Stopped { reason, partial: path },
        }
    }

    /// A step of the first technique that has one to answer the query.
    pub(super) fn step<C: CellSet>(
        &self,
        position: &Position<C>,
        query: &Query<C>,
        meter: &mut Meter,
    ) -> Result<Option<Step>, StopReason> {
        if position.is_solved() {
            return Ok(None);
        }
        for technique in &self.techniques {
            if let Some(step) = technique.steps(position, query, meter)?.pop() {
                return Ok(Some(step));
            }
        }
        Ok(None)
    }

    /// Takes steps until there are none.
    pub(super) fn extend<C: CellSet>(
        &self,
        position: &mut Position<C>,
        steps: &mut Vec<Step>,
        meter: &mut Meter,
    ) -> Result<(), StopReason> {
        let mut bytes = 0;
        while let Some(step) = self.step(position, &Query::BEST, meter)? {
            // A technique may use the whole limit for a moment, so the path keeps within a quarter of it.
            bytes += step.bytes();
            meter.check_memory(4 * bytes)?;
            position.apply(&step);
            steps.push(step);
        }
        Ok(())
    }
}

impl SolvePath {
    /// The steps, in order.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The candidates after the last step.
    pub fn end(&self) -> &Candidates {
        &self.end
    }

    /// Whether the steps fill every cell.
    pub fn is_solved(&self) -> bool {
        self.end.is_solved()
    }

    /// Whether the puzzle was found to have several solutions, so that no steps could finish it.
    pub fn is_ambiguous(&self) -> bool {
        self.is_ambiguous
    }

    /// The rating of the hardest step, if the steps solve the puzzle.
    pub fn rating(&self) -> Option<Rating> {
        self.is_solved().then(|| hardest(&self.steps))
    }
}
