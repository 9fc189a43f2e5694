//! Finds the game behind a board, or the most telling reason why there is none.
//!
//! A board is reachable just when no disc floats, its discs can be played in turn, and no line stands before the last
//! move. Lines only ever appear, so that move must lie on every line.

use crate::engine::reach::order::alternating;
use crate::model::board::{Board, Colour};
use crate::model::game::Game;
use crate::model::reach::{Obstacle, Reach};
use crate::model::rules::{Cell, Column};
use search_support::meter::Meter;
use search_support::{Budget, StopReason};

impl Board {
    /// A game that leads to this board, or the reason why there is none. `first` is who must start, if anyone.
    ///
    /// Use it to check a board, or to make a [`Game`] of one for the solver. Where either colour may have started, it
    /// is White. A step of work is one disc taken off.
    ///
    /// ```
    /// use connect3::{Board, Budget, Colour, Obstacle, Reach};
    ///
    /// let board = Board::from_picture(3, "...../.B.../WB.../WB.WW")?;
    /// let reach = board.reach_with(None, &Budget::default());
    /// assert_eq!(reach, Reach::Unreachable(Obstacle::WinnerNotLast(Colour::Black)));
    /// # Ok::<(), connect3::ParseBoardError>(())
    /// ```
    pub fn reach_with(&self, first: Option<Colour>, budget: &Budget) -> Reach {
        let lasts = match self.last_movers(first) {
            Ok(lasts) => lasts,
            Err(obstacle) => return Reach::Unreachable(obstacle),
        };
        self.find_game(&lasts, &mut Meter::new(budget)).unwrap_or_else(Reach::Stopped)
    }

    /// Tries each player who may have moved last.
    fn find_game(&self, lasts: &[Colour], meter: &mut Meter) -> Result<Reach, StopReason> {
        let (losers, candidates): (Vec<Colour>, Vec<Colour>) =
            lasts.iter().partition(|last| self.has_line(last.opponent()));
        for &last in &candidates {
            if self.has_line(last) {
                if let Some(reach) = self.find_won_game(last, meter)? {
                    return Ok(reach);
                }
            } else if let Some(moves) = alternating(self, last, meter)? {
                return Ok(self.replay(&moves, last));
            }
        }
        for loser in losers {
            if candidates.is_empty() || alternating(self, loser, meter)?.is_some() {
                return Ok(Reach::Unreachable(Obstacle::WinnerNotLast(loser.opponent())));
            }
        }
        Ok(Reach::Unreachable(Obstacle::NoOrder))
    }

    /// Tries each top disc as the winning move. `None` means that the discs have no order at all, lines aside.
    fn find_won_game(&self, winner: Colour, meter: &mut Meter) -> Result<Option<Reach>, StopReason> {
        let mut has_winning_move = false;
        for cell in self.top_discs().filter(|&cell| self.get(cell) == Some(winner)) {
            let mut before = *self;
            before.toggle(cell, winner);
            if before.has_line(winner) {
                continue;
            }
            has_winning_move = true;
            if let Some(mut moves) = alternating(&before, winner.opponent(), meter)? {
                moves.push(cell.column);
                return Ok(Some(self.replay(&moves, winner)));
            }
        }
        let won_earlier = !has_winning_move || alternating(self, winner, meter)?.is_some();
        Ok(won_earlier.then_some(Reach::Unreachable(Obstacle::WonEarlier(winner))))
    }

    fn top_discs(&self) -> impl Iterator<Item = Cell> {
        let rules = self.rules();
        rules.columns().filter_map(move |column| rules.cells_of(column).rfind(|&cell| self.get(cell).is_some()))
    }

    fn replay(&self, moves: &[Column], last: Colour) -> Reach {
        let mut game = Game::starting_with(self.rules(), if moves.len() % 2 == 1 { last } else { last.opponent() });
        moves.iter().try_for_each(|&column| game.play(column).map(drop)).expect("no line stood before the last move");
        Reach::Reached(game)
    }

    /// Who can have moved last, going by the numbers of discs.
    fn last_movers(&self, first: Option<Colour>) -> Result<Vec<Colour>, Obstacle> {
        let rules = self.rules();
        let floats = |&cell: &Cell| {
            self.get(cell).is_some() && rules.offset(cell, 0, -1).is_some_and(|below| self.get(below).is_none())
        };
        if let Some(cell) = rules.cells().find(floats) {
            return Err(Obstacle::Floating(cell));
        }
        let last_if_first = |starter: Colour| match self.count(starter).checked_sub(self.count(starter.opponent()))? {
            0 => Some(starter.opponent()),
            1 => Some(starter),
            _ => None,
        };
        let starters = Colour::BOTH.into_iter().filter(|&colour| first.is_none_or(|first| first == colour));
        let lasts: Vec<_> = starters.filter_map(last_if_first).collect();
        let [white, black] = Colour::BOTH.map(|colour| self.count(colour));
        if lasts.is_empty() {
            Err(Obstacle::Imbalance { white, black })
        } else if Colour::BOTH.iter().all(|&colour| self.has_line(colour)) {
            Err(Obstacle::TwoWinners)
        } else {
            Ok(lasts)
        }
    }
}
