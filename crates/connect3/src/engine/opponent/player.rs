//! A player of chosen strength, for any board. It deepens its search a ply at a time, so it always has a move in hand.

use crate::engine::opponent::lookahead::{Candidate, Lookahead};
use crate::engine::solver::prover::Precision;
use crate::engine::solver::queries::Solver;
use crate::model::game::Game;
use crate::model::rules::Column;
use crate::model::value::Score;
use search_support::meter::Meter;
use search_support::random::Rng;
use search_support::{Budget, Outcome};

/// The work for a move, when the budget limits neither work nor time.
const DEFAULT_WORK: u64 = 6_000_000;

/// How well an [`Opponent`] plays.
///
/// Levels compare by strength.
///
/// ```
/// use connect3::Level;
///
/// assert!(Level::Easy < Level::Best);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Level {
    /// Any legal move.
    Random,
    /// Looks two plies ahead: it wins and blocks when it can, and otherwise plays loosely.
    Easy,
    /// Looks four plies ahead.
    Medium,
    /// Looks eight plies ahead.
    Hard,
    /// Plays perfectly if half its budget solves the position, and otherwise looks as far ahead as the rest allows.
    Best,
}

impl Level {
    /// The most that chance adds to a move's evaluation. A line that lacks one disc is worth 1,024, and two 256.
    fn noise(self) -> u64 {
        match self {
            Self::Random | Self::Easy => 8192,
            Self::Medium => 512,
            Self::Hard | Self::Best => 128,
        }
    }
}

/// A player that always has a move, however large the board or small the budget.
///
/// Use it as the computer in a game, at a [`Level`]. It proves nothing; for values, use a [`Solver`].
///
/// ```
/// use connect3::{Budget, Game, Level, Opponent, Rules};
///
/// let game = Game::from_moves(Rules::new(16, 16, 5)?, "8,1,8,1,8,2,8")?;
/// let block = Opponent::new(Level::Medium, 7).choose_with(&game, &Budget::default());
/// assert_eq!(block.map(|column| column.to_string()).as_deref(), Some("8"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Opponent {
    level: Level,
    rng: Rng,
    solver: Solver,
}

impl Opponent {
    /// The seed chooses among moves that look about equally good. It has no say where [`Level::Best`] has a proof.
    pub fn new(level: Level, seed: u64) -> Self {
        Self { level, rng: Rng::new(seed), solver: Solver::new() }
    }

    /// A move, unless the game is over. When the budget runs out, it is the best of the deepest search that ended.
    ///
    /// A budget that limits neither work nor time allows six million steps.
    pub fn choose_with(&mut self, game: &Game, budget: &Budget) -> Option<Column> {
        let candidate = |column| Candidate { column, noise: self.rng.below(self.level.noise()) as i32 };
        let mut moves: Vec<Candidate> = game.legal_moves().map(candidate).collect();
        if moves.is_empty() {
            return None;
        }
        self.rng.shuffle(&mut moves);
        let mut meter = Meter::with_default_work_limit(budget, DEFAULT_WORK);
        let depth = match self.level {
            Level::Random => 0,
            Level::Easy => 2,
            Level::Medium => 4,
            Level::Hard => 8,
            Level::Best => match self.proved_move(game, &mut meter) {
                Some(column) => return Some(column),
                None => u32::MAX,
            },
        };
        let mut lookahead = Lookahead::new(game);
        for depth in 1..=depth.min(game.rules().area() - game.ply()) {
            // Two plies cost next to nothing, and are enough to win and to block.
            let meter = if depth <= 2 { &mut Meter::new(&Budget::default()) } else { &mut meter };
            let Ok(choice) = lookahead.choose(&moves, depth, meter) else { break };
            // The next depth tries this move first.
            moves[..=choice.index].rotate_right(1);
            if choice.is_forced {
                break;
            }
        }
        Some(moves[0].column)
    }

    /// A best move, or one that is proved not to lose.
    fn proved_move(&mut self, game: &Game, meter: &mut Meter) -> Option<Column> {
        let mut inner = Meter::new(&halved(meter.remaining()));
        let outcome = self.solver.score(game, Precision::Exact, &mut inner).ok()?;
        // If this ends the budget, the search that follows finds out.
        let _ = meter.spend(inner.work());
        match outcome {
            Outcome::Stopped { partial, .. } => (partial.lower >= Score::DRAW).then_some(partial.best_move),
            outcome => outcome.found()?.best_move,
        }
    }
}

/// The budget with half its time and half its work.
fn halved(mut budget: Budget) -> Budget {
    if let Some(time) = budget.time_limit() {
        budget = budget.with_time_limit(time / 2);
    }
    if let Some(work) = budget.work_limit() {
        budget = budget.with_work_limit(work / 2);
    }
    budget
}
