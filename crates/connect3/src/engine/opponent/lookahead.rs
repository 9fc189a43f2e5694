//! A search to a fixed depth with a rough evaluation, for boards of any size.

use crate::model::game::Game;
use crate::model::rules::{Cell, Column, Rules};
use search_support::StopReason;
use search_support::meter::Meter;

/// Greater than any evaluation.
const WIN: i32 = 1 << 28;

/// A board kept as the number of each player's discs in each winning line.
pub(crate) struct Lookahead {
    rules: Rules,
    order: Vec<Column>,
    heights: [u8; Rules::MAX_SIDE as usize],
    /// By square.
    lines_through: Vec<Vec<u16>>,
    /// By line: the first player's discs, and the second's.
    discs: Vec<[u8; 2]>,
    ply: u32,
    /// For the first player.
    evaluation: i32,
}

impl Lookahead {
    pub fn new(game: &Game) -> Self {
        let rules = game.rules();
        let (mut lines_through, mut discs) = (vec![Vec::new(); rules.area() as usize], Vec::new());
        for line in rules.lines() {
            line.into_iter().for_each(|cell| lines_through[usize::from(rules.square(cell))].push(discs.len() as u16));
            discs.push([0; 2]);
        }
        let order = rules.columns_from_centre();
        let mut this = Self { rules, order, heights: Default::default(), lines_through, discs, ply: 0, evaluation: 0 };
        for column in game.moves() {
            this.play(column);
        }
        this
    }

    /// A line that only one player is in is worth four times as much for each disc fewer that it lacks.
    fn worth(&self, [first, second]: [u8; 2]) -> i32 {
        let of = |own: u8| {
            if own == 0 { 0 } else { (4096 >> (2 * (self.rules.connect() - u32::from(own))).min(12)) + i32::from(own) }
        };
        if first > 0 && second > 0 { 0 } else { of(first) - of(second) }
    }

    /// Adds or removes the disc of this ply at the top of a column, and says whether a line is then complete.
    fn change(&mut self, column: Column, by: i8) -> bool {
        let cell = Cell { column, row: self.heights[usize::from(column.index())] };
        let (player, mut complete) = (self.ply as usize % 2, false);
        for &line in &self.lines_through[usize::from(self.rules.square(cell))] {
            let (before, line) = (self.worth(self.discs[usize::from(line)]), usize::from(line));
            self.discs[line][player] = self.discs[line][player].wrapping_add_signed(by);
            complete |= u32::from(self.discs[line][player]) == self.rules.connect();
            self.evaluation += self.worth(self.discs[line]) - before;
        }
        complete
    }

    fn play(&mut self, column: Column) -> bool {
        let wins = self.change(column, 1);
        self.heights[usize::from(column.index())] += 1;
        self.ply += 1;
        wins
    }

    fn undo(&mut self, column: Column) {
        self.ply -= 1;
        self.heights[usize::from(column.index())] -= 1;
        self.change(column, -1);
    }

    /// The best of `moves`, all legal, when looking `depth` plies ahead. Each has a bonus, which counts only in an
    /// evaluation and never in a forced result.
    pub fn choose(
        &mut self,
        moves: &[(Column, i32)],
        depth: u32,
        meter: &mut Meter,
    ) -> Result<(usize, Verdict), StopReason> {
        let (mut best, mut choice) = (-WIN, 0);
        for (at, &(column, bonus)) in moves.iter().enumerate() {
            let value = self.value_of(column, depth, best - bonus, WIN, meter)?;
            let value = if value.abs() > WIN / 2 { value } else { value + bonus };
            if value > best {
                (best, choice) = (value, at);
            }
        }
        Ok((choice, if best.abs() > WIN / 2 { Verdict::Decided } else { Verdict::Open }))
    }

    /// Recurses once for each ply of depth.
    fn value_of(
        &mut self,
        column: Column,
        depth: u32,
        alpha: i32,
        beta: i32,
        meter: &mut Meter,
    ) -> Result<i32, StopReason> {
        meter.spend(1)?;
        let sign = if self.ply.is_multiple_of(2) { 1 } else { -1 };
        let value = if self.play(column) {
            WIN - self.ply as i32
        } else if self.ply == self.rules.area() {
            0
        } else if depth <= 1 {
            sign * self.evaluation
        } else {
            let mut value = beta;
            for at in 0..self.order.len() {
                let reply = self.order[at];
                if value > alpha && u32::from(self.heights[usize::from(reply.index())]) < self.rules.height() {
                    value = value.min(-self.value_of(reply, depth - 1, -value, -alpha, meter)?);
                }
            }
            value
        };
        self.undo(column);
        Ok(value)
    }
}

/// Whether a search saw the game won or lost by force, so that a deeper one can learn nothing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Verdict {
    Open,
    Decided,
}
