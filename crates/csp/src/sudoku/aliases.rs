//! The searches under their bare names. Each forwards to the twin whose name ends in `_with`.

use crate::engine::search::waterfall::Waterfall;
use crate::sudoku::engine::explain::{Explainer, SolvePath};
use crate::sudoku::engine::fast::solve::{Verdict, count_with, solve_all_with};
use crate::sudoku::engine::generate::Generator;
use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::game::Game;
use crate::sudoku::model::grid::Grid;
use crate::sudoku::model::hint::Hint;
use crate::sudoku::model::puzzle::Puzzle;
use crate::sudoku::model::step::Step;
use crate::sudoku::model::sudoku_model::{ShapeError, SudokuModel};
use crate::sudoku::model::technique::Technique;
use search_support::{Budget, Count, Outcome, StopReason};

/// The same as [`solve_all_with`].
pub fn solve_all<I>(puzzles: I, budget: &Budget) -> impl Iterator<Item = Result<Verdict, StopReason>> + use<I>
where
    I: IntoIterator<Item: Into<Puzzle>>,
{
    solve_all_with(puzzles, budget)
}

/// The same as [`count_with`].
pub fn count(puzzle: impl Into<Puzzle>, budget: &Budget) -> Count {
    count_with(puzzle, budget)
}

impl Explainer {
    /// The same as [`next_step_with`](Self::next_step_with).
    pub fn next_step(&self, candidates: &Candidates, budget: &Budget) -> Outcome<Step> {
        self.next_step_with(candidates, budget)
    }

    /// The same as [`explain_with`](Self::explain_with).
    pub fn explain(&self, puzzle: impl Into<Puzzle>, budget: &Budget) -> Outcome<SolvePath, SolvePath> {
        self.explain_with(puzzle, budget)
    }

    /// The same as [`hint_with`](Self::hint_with).
    pub fn hint(&self, game: &Game, budget: &Budget) -> Outcome<Hint> {
        self.hint_with(game, budget)
    }
}

impl Generator {
    /// The same as [`generate_with`](Self::generate_with).
    pub fn generate(&self, budget: &Budget) -> Outcome<Grid> {
        self.generate_with(budget)
    }

    /// The same as [`puzzles_with`](Self::puzzles_with).
    pub fn puzzles(&self, budget: &Budget) -> impl Iterator<Item = Result<Grid, StopReason>> + use<> {
        self.puzzles_with(budget)
    }
}

impl Technique {
    /// The same as [`instances_with`](Self::instances_with).
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn instances(self, candidates: &Candidates, budget: &Budget) -> Result<Vec<Step>, StopReason> {
        self.instances_with(candidates, budget)
    }
}

impl SudokuModel {
    /// The same as [`waterfall_with`](Self::waterfall_with).
    ///
    /// # Errors
    /// If the boxes are not 3x3.
    pub fn waterfall(&self, techniques: &[Technique], budget: &Budget) -> Result<Waterfall, ShapeError> {
        self.waterfall_with(techniques, budget)
    }
}
