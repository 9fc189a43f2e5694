//! The outcomes of a move, one for each fall of the dice.

use crate::engine::check::limits::{Meter, Search};
use crate::model::ids::{Cell, Id, RuleId};
use crate::model::logic::Value;
use crate::model::moves::Move;
use crate::model::turn::{Luck, Turn};
use crate::model::world::Model;
use itertools::Itertools;
use search_support::StopReason;

/// Plays turns, and holds what the last one led to.
pub(super) struct Outcomes<'m> {
    model: &'m Model,
    move_cost: u64,
    /// The turns that are still to be played.
    untried: Vec<Turn>,
    /// The most rolls that may come off in one turn.
    most_luck: u32,
    /// The state after the last turn, and the rules that fired in it.
    pub cells: Vec<Value>,
    pub fired: Vec<RuleId>,
}

/// The steps to charge for making one move. It is 1, but for worlds so large that a move takes microseconds.
pub(super) fn move_cost(model: &Model) -> u64 {
    1 + (model.initial.len() + model.logic_size()) as u64 / 1024 + model.each_turn.len() as u64 / 16
}

impl<'m> Outcomes<'m> {
    pub fn new(model: &'m Model, move_cost: u64) -> Self {
        Self { model, move_cost, untried: Vec::new(), most_luck: 0, cells: Vec::new(), fired: Vec::new() }
    }

    /// Begins on the outcomes of a move in which at most `most_luck` rolls come off.
    pub fn begin(&mut self, action: Move, most_luck: u32) {
        self.untried.clear();
        self.untried.push(action.into());
        self.most_luck = most_luck;
    }

    pub fn begin_all(&mut self, action: Move) {
        self.begin(action, Luck::MAX_ROLLS);
    }

    /// Plays the move's next outcome that is no refusal. The first is the one without luck.
    pub fn next(&mut self, from: &[Value], meter: &mut Meter) -> Search<Option<Turn>> {
        while let Some(turn) = self.untried.pop() {
            meter.spend(self.move_cost)?;
            self.cells.clear();
            self.cells.extend_from_slice(from);
            self.fired.clear();
            let played = self.model.play(&mut self.cells, turn, |rule| self.fired.push(rule));
            if played.rolls > Luck::MAX_ROLLS && self.most_luck == Luck::MAX_ROLLS {
                // One move has billions of outcomes.
                return Err(StopReason::MemoryLimit);
            }
            if turn.luck.count() < self.most_luck {
                self.untried.extend(turn.luck.extensions(played.rolls).map(|luck| Turn { luck, ..turn }));
            }
            if played.is_accepted {
                return Ok(Some(turn));
            }
        }
        Ok(None)
    }

    /// The luck with which a move leads from one state to another. It is a fault of the checker if there is none.
    pub fn turn_between(&mut self, from: &[Value], action: Move, to: &[Value], meter: &mut Meter) -> Search<Turn> {
        self.begin_all(action);
        while let Some(turn) = self.next(from, meter)? {
            if self.cells == to {
                return Ok(turn);
            }
        }
        unreachable!("the sets and the machine disagree on {action:?}")
    }
}

pub(super) fn changed_cells(before: &[Value], after: &[Value]) -> impl Iterator<Item = Cell> {
    before.iter().zip(after).positions(|(before, after)| before != after).map(Cell::new)
}

/// The state before each turn of a line, and after the last.
pub(super) fn states_along(model: &Model, start: &[Value], line: &[Turn]) -> impl Iterator<Item = Vec<Value>> {
    let mut turns = line.iter();
    std::iter::successors(Some(start.to_vec()), move |cells| {
        let mut next = cells.clone();
        model.play(&mut next, *turns.next()?, |_| {});
        Some(next)
    })
}
