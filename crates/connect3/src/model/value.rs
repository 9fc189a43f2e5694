//! What a position is worth under perfect play, where the winner hurries and the loser delays.

use crate::model::board::Colour;
use crate::model::game::{Game, State};
use crate::model::rules::{Column, Rules};
use std::fmt;
use std::ops::Neg;

/// A result for one player: 0 is a draw, a win is positive, and a quicker win is greater.
///
/// A win on ply `e` of a board of `n` cells scores `(n - e) / 2 + 1`, rounded down, as in Pascal Pons's test sets.
/// The loser's score is the negative of that.
///
/// Compare scores to rank moves. A [`Value`] says the same in terms of who wins and when.
///
/// ```
/// use connect3::{Game, Rules, solve};
///
/// let score = solve(&Game::new(Rules::default()))?.into_result()?.score();
/// assert_eq!(score.get(), (20 - 9) / 2 + 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Score(pub(crate) i16);

impl Score {
    pub(crate) const DRAW: Self = Self(0);

    /// For the player who would move next.
    pub(crate) fn of_finished(game: &Game) -> Option<Self> {
        match game.state() {
            State::Playing => None,
            State::Drawn => Some(Self::DRAW),
            State::Won(_) => {
                let empty = (game.rules().area() - game.ply()) as i16;
                Some(Self(-(empty / 2 + 1)))
            }
        }
    }

    /// The score as a number.
    pub fn get(self) -> i32 {
        self.0.into()
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a stopped search has proved about the score of the player to move.
///
/// It is the partial result of [`solve_with`](crate::solve_with) and of a [`Solver`](crate::Solver)'s searches.
///
/// ```
/// use connect3::{Budget, Game, Outcome, Rules, solve_with};
///
/// let outcome = solve_with(&Game::new(Rules::CONNECT_FOUR), &Budget::default().with_work_limit(100))?;
/// assert!(matches!(outcome, Outcome::Stopped { partial, .. } if partial.lower < partial.upper));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Bounds {
    /// The score is at least this.
    pub lower: Score,
    /// The score is at most this.
    pub upper: Score,
    /// A move that scores at least `lower`.
    pub best_move: Column,
}

/// How a game ends under perfect play. It prints in words, such as `White wins in 5 moves, on ply 9`.
///
/// [`solve`](crate::solve), a [`Solver`](crate::Solver) and a [`Tablebase`](crate::Tablebase) give one.
///
/// ```
/// use connect3::{Colour, Game, Rules, solve};
///
/// let value = solve(&Game::new(Rules::default()))?.into_result()?;
/// assert_eq!((value.winner(), value.moves_to_win(), value.last_ply()), (Some(Colour::White), Some(5), 9));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Value {
    score: Score,
    winner: Option<Colour>,
    ply: u32,
    last_ply: u32,
}

impl Value {
    /// `score` is for the player to move in `game`.
    pub(crate) fn new(game: &Game, score: Score) -> Self {
        Self::at(game.rules(), game.ply(), game.to_move(), score)
    }

    pub(crate) fn at(rules: Rules, ply: u32, to_move: Colour, score: Score) -> Self {
        let area = rules.area();
        if score == Score::DRAW {
            return Self { score, winner: None, ply, last_ply: area };
        }
        // Two plies have this score, and the winner moves on one of them.
        let later = area - 2 * (u32::from(score.0.unsigned_abs()) - 1);
        let (winner, winners_ply) = if score.0 > 0 { (to_move, ply + 1) } else { (to_move.opponent(), ply) };
        Self { score, winner: Some(winner), ply, last_ply: later - (later + winners_ply) % 2 }
    }

    /// The score of the player to move.
    pub fn score(self) -> Score {
        self.score
    }

    /// The winner, unless it is a draw.
    pub fn winner(self) -> Option<Colour> {
        self.winner
    }

    /// How many more moves the winner makes, unless it is a draw.
    pub fn moves_to_win(self) -> Option<u32> {
        self.winner.map(|_| (self.last_ply - self.ply).div_ceil(2))
    }

    /// The ply on which the game ends, counted from the empty board.
    pub fn last_ply(self) -> u32 {
        self.last_ply
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.winner, self.moves_to_win().unwrap_or(0)) {
            (None, _) => write!(f, "draw"),
            (Some(winner), 0) => write!(f, "{winner} has won"),
            (Some(winner), 1) => write!(f, "{winner} wins in 1 move, on ply {}", self.last_ply),
            (Some(winner), moves) => write!(f, "{winner} wins in {moves} moves, on ply {}", self.last_ply),
        }
    }
}
