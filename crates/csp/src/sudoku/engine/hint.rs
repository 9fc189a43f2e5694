//! What a game needs a search for: its solution, and the next step.

use super::explain::Explainer;
use super::fast::solve::{Verdict, solve};
use crate::sudoku::model::game::{Game, Hint, NotUnique};
use crate::sudoku::model::grid::Grid;
use search_support::{Budget, Outcome};

impl Game {
    /// A game with no entries, and no candidate erased.
    ///
    /// # Errors
    /// If the givens have no solution, or several.
    pub fn new(givens: Grid) -> Result<Self, NotUnique> {
        match solve(givens) {
            Verdict::Unique(solution) => Ok(Self::with_solution(givens, solution)),
            Verdict::Impossible => Err(NotUnique::Impossible),
            Verdict::Multiple(..) => Err(NotUnique::Multiple),
        }
    }

    /// As [`hint_with`](Self::hint_with), with the default budget; `None` once the puzzle is solved.
    pub fn hint(&self) -> Option<Hint> {
        self.hint_with(&Budget::default()).found()
    }

    /// A wrong entry, else a wrongly erased candidate, else the easiest step; `Impossible` once the puzzle is solved.
    ///
    /// A step of an extreme puzzle can take a while to find, so an app should set a time limit. To choose the
    /// techniques, use [`Explainer::hint_with`].
    pub fn hint_with(&self, budget: &Budget) -> Outcome<Hint> {
        Explainer::new().hint_with(self, budget)
    }
}

impl Explainer {
    /// As [`Game::hint_with`], with these techniques; `Impossible` if there is nothing to say.
    ///
    /// ```
    /// use csp::Budget;
    /// use csp::sudoku::{Explainer, Game, Grid, Technique};
    ///
    /// let puzzle: Grid = "37..9....5.813...7...2.7...1.5.........862.........4.3...4.5...7...293.4....1..28".parse()?;
    /// let beginner = Explainer::new().with_techniques(&[Technique::HiddenSingle]);
    /// let hint = beginner.hint_with(&Game::new(puzzle)?, &Budget::default()).into_result()?;
    /// assert!(hint.to_string().starts_with("Hidden Single: "));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn hint_with(&self, game: &Game, budget: &Budget) -> Outcome<Hint> {
        match game.first_mistake() {
            Some(mistake) => Outcome::Found(mistake),
            None => self.next_step_with(&game.candidates(), budget).map(|step| Hint::Step(Box::new(step))),
        }
    }
}
