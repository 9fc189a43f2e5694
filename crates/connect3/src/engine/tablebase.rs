//! The value of every position of a small game, by plain minimax.

use crate::engine::bitboard::bits::Bits;
use crate::engine::bitboard::layout::{Layout, Position};
use crate::engine::bitboard::lines::{Baseline, Lines, Plain};
use crate::engine::bitboard::word::{BoardTooLarge, Word};
use crate::engine::solver::judge::win_in;
use crate::engine::storage::chunks::Chunks;
use crate::engine::storage::shards::Shards;
use crate::model::board::{Board, Colour};
use crate::model::game::Game;
use crate::model::rules::Rules;
use crate::model::value::{Score, Value};
use search_support::meter::Meter;
use search_support::{Budget, Outcome, StopReason};
use std::fmt;

/// The value of every position that legal play reaches. It takes about 110 bytes a position.
///
/// Use it to look at all the positions of a small game, as for training data. For some of them, a
/// [`Solver`](crate::Solver) is far quicker.
///
/// ```
/// use connect3::{Budget, Colour, Game, Rules, Tablebase};
///
/// let rules = Rules::new(4, 3, 3)?;
/// let table = Tablebase::build_with(rules, &Budget::default())?.into_result()?;
/// assert_eq!(table.positions(Colour::White).len(), 7157);
/// assert_eq!(table.value(&Game::new(rules)).ok_or("other rules")?.last_ply(), 9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Tablebase {
    layout: Layout<u128>,
    scores: Shards<u128, Score>,
    /// The positions as they were first met, since the order of `scores` is that of a hash.
    order: Chunks<Position<u128>>,
}

impl Tablebase {
    /// Solves every position. A step of work is one move tried.
    ///
    /// # Errors
    /// If the board is too large to search: width x (height + 1) must be at most 128.
    pub fn build_with(rules: Rules, budget: &Budget) -> Result<Outcome<Self>, BoardTooLarge> {
        Word::of(rules)?;
        let mut table = Self { layout: Layout::new(rules), scores: Shards::new(), order: Chunks::new() };
        let end = table.score(Position::EMPTY, false, Lines::portable(rules), &mut Meter::new(budget));
        Ok(end.map(|_| Some(table)).into())
    }

    /// The score of the player to move, who has lost if the last move made a line. It recurses once for each empty
    /// cell.
    fn score(
        &mut self,
        position: Position<u128>,
        is_lost: bool,
        lines: Lines<Plain<u128, Baseline>, 0>,
        meter: &mut Meter,
    ) -> Result<Score, StopReason> {
        meter.spend(1)?;
        if let Some(&score) = self.scores.get(position.key()) {
            return Ok(score);
        }
        meter.check_memory(self.order.len() * Shards::<u128, Score>::BYTES + self.order.bytes())?;
        self.order.push(position);
        if is_lost {
            let empty = (self.layout.cells ^ position.occupied).count() as i32;
            return Ok(*self.scores.entry(position.key()).or_insert(Score(-win_in(0, empty) as i16)));
        }
        let wins = lines.completions(position.mine);
        let mut untried = self.layout.playable(position.occupied);
        let mut best = None;
        while untried != 0 {
            let cell = 1 << untried.trailing_zeros();
            best = best.max(Some(-self.score(position.after(cell), cell & wins != 0, lines, meter)?));
            untried ^= cell;
        }
        Ok(*self.scores.entry(position.key()).or_insert(best.unwrap_or(Score::DRAW)))
    }

    /// The value of a game, unless it has other rules.
    pub fn value(&self, game: &Game) -> Option<Value> {
        let position = (game.rules() == self.layout.rules).then(|| self.layout.position(game))?;
        Some(Value::new(game, *self.scores.get(position.key())?))
    }

    /// Every board and its value, when `first` starts. Their order is the same in every run.
    pub fn positions(&self, first: Colour) -> impl ExactSizeIterator<Item = (Board, Value)> {
        self.order.iter().map(move |&position| {
            let ply = position.occupied.count();
            let to_move = if ply % 2 == 0 { first } else { first.opponent() };
            (
                self.layout.board(position, to_move),
                Value::at(self.layout.rules, ply, to_move, self.listed_score(position)),
            )
        })
    }

    fn listed_score(&self, position: Position<u128>) -> Score {
        *self.scores.get(position.key()).expect("every listed position has a score")
    }
}

impl fmt::Debug for Tablebase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Tablebase").field("rules", &self.layout.rules).field("positions", &self.order.len()).finish()
    }
}
