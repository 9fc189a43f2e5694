//! What a move of a game was worth, beside the best that could have been played.

use crate::model::board::Colour;
use crate::model::game::Game;
use crate::model::range::{ScoreRange, Verdict};
use crate::model::rules::Column;
use itertools::Itertools;
use std::fmt;

/// One move of a game, as [`Solver::review_with`](crate::Solver::review_with) judges it. It prints in words.
///
/// Scores are for the player who made the move, and all that it says is proved.
///
/// ```
/// use connect3::{Budget, Game, Rules, Solver};
///
/// let game = Game::from_moves(Rules::default(), "1")?;
/// let review = Solver::new().review_with(&game, &Budget::default())?.into_result()?;
/// assert_eq!(
///     review[0].to_string(),
///     "1. White plays 1: Black wins in 6 moves, on ply 12. A mistake: it turns a win into a loss. Best: 2, 3, 4."
/// );
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveReview {
    pub(crate) before: Game,
    pub(crate) column: Column,
    pub(crate) score: ScoreRange,
    pub(crate) best_score: ScoreRange,
    pub(crate) best_columns: Vec<Column>,
    pub(crate) is_exact: bool,
}

impl MoveReview {
    /// Which move of the game it is, from 1.
    pub fn ply(&self) -> u32 {
        self.before.ply() + 1
    }

    /// Who made it.
    pub fn player(&self) -> Colour {
        self.before.to_move()
    }

    /// The move.
    pub fn column(&self) -> Column {
        self.column
    }

    /// Its score.
    pub fn score(&self) -> ScoreRange {
        self.score
    }

    /// The score of a best move.
    pub fn best_score(&self) -> ScoreRange {
        self.best_score
    }

    /// From the left, all the moves with the best score or, unless the review [is exact](Self::is_exact), the moves
    /// that are proved to keep the result.
    pub fn best_columns(&self) -> &[Column] {
        &self.best_columns
    }

    /// Whether both scores and all the best moves are known.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// Whether the move changed the result, if that is known. A slower win is no mistake.
    pub fn is_mistake(&self) -> Option<bool> {
        if Verdict::of(self.score.upper) < Verdict::of(self.best_score.lower) {
            Some(true)
        } else if Verdict::of(self.score.lower) >= Verdict::of(self.best_score.upper) {
            Some(false)
        } else {
            None
        }
    }
}

impl fmt::Display for MoveReview {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}. {} plays {}: {}.", self.ply(), self.player(), self.column, self.score.in_words(&self.before))?;
        match (self.is_mistake(), self.best_score.verdict().zip(self.score.verdict())) {
            (Some(true), Some((before, after))) => write!(f, " A mistake: it turns a {before} into a {after}.")?,
            (Some(true), None) => write!(f, " A mistake.")?,
            (Some(false), _) => {}
            (None, _) => write!(f, " Whether it is a mistake is not known.")?,
        }
        // That every move of a lost position keeps the result is not worth saying.
        let is_telling = self.is_exact || self.best_score.verdict() != Some(Verdict::Loss);
        if is_telling && !self.best_columns.is_empty() {
            let heading = if self.is_exact { "Best" } else { "Proved to keep the result" };
            write!(f, " {heading}: {}.", self.best_columns.iter().format(", "))?;
        }
        Ok(())
    }
}
