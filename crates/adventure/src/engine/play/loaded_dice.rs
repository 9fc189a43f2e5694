//! Dice that fall as they are told to, and keep a record of the moves made with them.

use crate::model::event::{Event, Refusal};
use crate::model::ids::RuleId;
use crate::model::moves::Move;
use crate::model::slots::Fillings;
use crate::model::state::State;

/// A roll of the dice, by the number of rolls before it in the game.
pub(super) type Roll = usize;

#[derive(Clone, Debug, Default)]
pub(super) struct LoadedDice {
    /// The rolls that come off, in order. All others fail.
    pub lucky: Vec<Roll>,
    pub next: Roll,
    pub record: Vec<Transition>,
}

/// A move that changed the state.
#[derive(Clone, Debug)]
pub(super) struct Transition {
    pub before: State,
    pub action: Move,
    /// The rules whose chances came off.
    pub luck: Vec<RuleId>,
    pub after: State,
}

impl LoadedDice {
    pub fn play(&mut self, state: &mut State, action: Move, typed: &Fillings) -> Result<Vec<Event>, Refusal> {
        let (before, mut luck) = (state.clone(), Vec::new());
        let events = state.play_rolling(action, typed, |rule, _| {
            let comes_off = self.lucky.contains(&self.next);
            self.next += 1;
            luck.extend(comes_off.then_some(rule));
            comes_off
        })?;
        if before != *state {
            self.record.push(Transition { before, action, luck, after: state.clone() });
        }
        Ok(events)
    }
}
