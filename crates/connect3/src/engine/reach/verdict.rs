//! Whether a game leads to a board.

use crate::engine::reach::order::{alternating, tops};
use crate::model::board::{Board, Colour};
use crate::model::game::Game;
use crate::model::reach::{Obstacle, Reach};
use crate::model::rules::{Cell, Column};
use search_support::meter::Meter;
use search_support::{Budget, StopReason};

impl Board {
    /// A game that leads to this board, or the reason why there is none. `first` is who must start, if anyone.
    ///
    /// ```
    /// use connect3::{Board, Budget, Colour, Obstacle, Reach};
    ///
    /// let board = Board::from_picture(3, "...../.B.../WB.../WB.WW")?;
    /// assert_eq!(board.reach_with(None, &Budget::default()), Reach::Unreachable(Obstacle::WinnerNotLast(Colour::Black)));
    /// # Ok::<(), connect3::ParseBoardError>(())
    /// ```
    pub fn reach_with(&self, first: Option<Colour>, budget: &Budget) -> Reach {
        let lasts = match self.last_movers(first) {
            Ok(lasts) => lasts,
            Err(obstacle) => return Reach::Unreachable(obstacle),
        };
        self.find_game(&lasts, &mut Meter::new(budget)).unwrap_or_else(Reach::Stopped)
    }

    fn find_game(&self, lasts: &[Colour], meter: &mut Meter) -> Result<Reach, StopReason> {
        let (losers, lasts): (Vec<Colour>, Vec<_>) = lasts.iter().partition(|last| self.has_line(last.opponent()));
        for &last in &lasts {
            if !self.has_line(last) {
                match alternating(self, last, meter)? {
                    Some(moves) => return Ok(self.replay(&moves, last)),
                    None => continue,
                }
            }
            let mut can_end = false;
            for cell in tops(self).filter(|&cell| self.get(cell) == Some(last)) {
                let mut before = *self;
                before.toggle(cell, last);
                if !before.has_line(last) {
                    can_end = true;
                    if let Some(mut moves) = alternating(&before, last.opponent(), meter)? {
                        moves.push(cell.column);
                        return Ok(self.replay(&moves, last));
                    }
                }
            }
            if !can_end || alternating(self, last, meter)?.is_some() {
                return Ok(Reach::Unreachable(Obstacle::WonEarlier(last)));
            }
        }
        for loser in losers {
            if lasts.is_empty() || alternating(self, loser, meter)?.is_some() {
                return Ok(Reach::Unreachable(Obstacle::WinnerNotLast(loser.opponent())));
            }
        }
        Ok(Reach::Unreachable(Obstacle::NoOrder))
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
