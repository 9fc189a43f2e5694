//! The winning line that hints follow.

use crate::model::ids::RuleId;
use crate::model::moves::Move;
use crate::model::state::State;

/// Its states are found again by replaying it, as a long line in a large world has too many to keep.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub start: State,
    pub moves: Vec<Move>,
    /// For each move, the rules whose chance comes off.
    pub luck: Vec<Vec<RuleId>>,
}

impl Plan {
    /// The move that follows the line's last visit to a state.
    pub fn move_in(&self, state: &State) -> Option<Move> {
        let model = state.model();
        let mut cells = model.core(&self.start.cells).to_vec();
        let mut next = None;
        for (&action, lucky) in self.moves.iter().zip(&self.luck) {
            if cells == model.core(&state.cells) {
                next = Some(action);
            }
            let turn = model.turn_with_luck(&cells, action, lucky);
            model.play(&mut cells, turn, |_| {});
        }
        next
    }
}
