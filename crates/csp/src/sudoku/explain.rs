//! Solving as a person would, the easiest step first.

use super::fast::verdict;
use super::{Candidates, Puzzle, Rating, Step, Technique, Verdict};
use crate::{Budget, Outcome, StopReason};
use search_support::meter::Meter;

/// The techniques to solve with, in the order in which they are tried. The default is [`Technique::ALL`].
///
/// ```
/// use csp::Budget;
/// use csp::sudoku::{self, Explainer, Technique};
///
/// let (_, puzzle) = sudoku::samples().last().unwrap();
/// let patterns = Explainer::new().with_techniques(Technique::PATTERNS);
/// let path = patterns.explain(puzzle, &Budget::default()).found().unwrap();
/// assert!(!path.is_solved());
/// let next = Explainer::new().next_step(path.end(), &Budget::default()).found().unwrap();
/// assert_eq!(next.technique(), Technique::ForcingChain);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Explainer {
    techniques: Vec<Technique>,
}

/// The steps from a puzzle to its solution, or as far as they go.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SolvePath {
    steps: Vec<Step>,
    end: Candidates,
    is_ambiguous: bool,
}

/// Solves a puzzle step by step, with every technique. See [`Explainer::explain`].
pub fn explain(puzzle: impl Into<Puzzle>) -> Outcome<SolvePath, SolvePath> {
    Explainer::new().explain(puzzle, &Budget::default())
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

    /// Uses only these, in this order.
    pub fn with_techniques(mut self, techniques: &[Technique]) -> Self {
        self.techniques = techniques.to_vec();
        self
    }

    /// A step of the first technique that has one; `Impossible` if none has.
    pub fn next_step(&self, candidates: &Candidates, budget: &Budget) -> Outcome<Step> {
        self.step(candidates, &mut Meter::new(budget)).into()
    }

    /// Takes steps until there are none; `Impossible` if the puzzle has no solution.
    ///
    /// The path falls short of a solution if there are several, or if the techniques are too weak.
    pub fn explain(&self, puzzle: impl Into<Puzzle>, budget: &Budget) -> Outcome<SolvePath, SolvePath> {
        let (mut path, meter) = (SolvePath::starting_at(puzzle.into().candidates()), &mut Meter::new(budget));
        let result = match verdict(&path.end.domains(), meter) {
            Ok(Verdict::Impossible) => return Outcome::Impossible,
            other => other.and_then(|verdict| {
                path.is_ambiguous = matches!(verdict, Verdict::Multiple(..));
                self.extend(&mut path, meter)
            }),
        };
        match result {
            Ok(()) => Outcome::Found(path),
            Err(reason) => Outcome::Stopped { reason, partial: path },
        }
    }

    fn step(&self, candidates: &Candidates, meter: &mut Meter) -> Result<Option<Step>, StopReason> {
        let mut techniques = self.techniques.iter().take_while(|_| !candidates.is_solved());
        techniques.find_map(|technique| technique.best(candidates, meter).transpose()).transpose()
    }

    pub(super) fn extend(&self, path: &mut SolvePath, meter: &mut Meter) -> Result<(), StopReason> {
        let mut bytes = 0;
        while let Some(step) = self.step(&path.end, meter)? {
            // A technique may use the whole limit for a moment, so the path keeps within a quarter of it.
            bytes += step.bytes();
            meter.check_memory(4 * bytes)?;
            path.end.apply(&step);
            path.steps.push(step);
        }
        Ok(())
    }
}

impl SolvePath {
    pub(super) fn starting_at(candidates: Candidates) -> Self {
        Self { steps: Vec::new(), end: candidates, is_ambiguous: false }
    }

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
        let ratings = self.steps.iter().map(Step::rating);
        self.is_solved().then(|| ratings.fold(Technique::FullHouse.rating(), Rating::max))
    }
}
