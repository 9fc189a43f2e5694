//! Turns a line of the reduced game into real moves.
//!
//! The two games are played side by side. Before each move, the real player makes up for what tidying did for free:
//! drops what is spent, fetches what the move names, and waits until the creatures have come round.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::explicit::reduce::{Mode, Reducer};
use crate::engine::check::explicit::zones::Zones;
use crate::engine::check::limits::{Meter, Search, check_side_table};
use crate::model::ids::ObjectId;
use crate::model::logic::{Cells, Place, Value};
use crate::model::moves::Move;
use crate::model::turn::Turn;
use itertools::chain;

/// What a move of a reported line takes up, with its command.
const BYTES_PER_MOVE: usize = 96;

/// The real moves for a line. They stop short if the game ends on the way.
pub(super) fn realise(reducer: &mut Reducer<'_>, start: &[Value], line: &[Turn], meter: &mut Meter) -> Search<Replay> {
    let model = reducer.analysis.model;
    let mut real = Replay { cells: start.to_vec(), moves: Vec::new(), complete: true };
    let mut reduced = start.to_vec();
    reducer.tidy(&mut reduced, meter)?;
    for &turn in line {
        let before = real.moves.len();
        for item in model.items() {
            if real.cells.place(item) == Place::Held && reduced.place(item) == Place::Nowhere {
                real.play(reducer.analysis, Move::Drop(item));
            }
        }
        for noun in model.nouns(turn.action).filter(|_| reducer.mode != Mode::Plain).collect::<Vec<_>>() {
            if real.complete && !model.in_reach(&real.cells, noun, false) {
                let zones = reducer.zones(&real.cells, meter)?;
                fetch(reducer, &zones, &mut real, noun);
            }
        }
        while real.complete && model.routes.iter().any(|route| real.cells.at(route.stop) != reduced.at(route.stop)) {
            meter.spend(reducer.analysis.move_cost)?;
            real.play(reducer.analysis, Move::Wait);
        }
        real.play(reducer.analysis, turn);
        model.play(&mut reduced, turn, |_| {});
        reducer.tidy(&mut reduced, meter)?;
        check_side_table(real.moves.len() * BYTES_PER_MOVE, meter)?;
        reducer.debt += (real.moves.len() - before) as u64 * reducer.analysis.move_cost;
        reducer.charge(meter)?;
    }
    Ok(real)
}

/// Brings an item from elsewhere in the zone, leaving all else as it was.
fn fetch(reducer: &Reducer<'_>, zones: &Zones, real: &mut Replay, item: ObjectId) {
    let here = real.cells.room();
    let burdens: Vec<_> = reducer.burdens(&real.cells).collect();
    let walks = reducer
        .floor(&real.cells, item)
        .and_then(|there| Some((zones.walk(here, |room| room == there)?, zones.walk(there, |room| room == here)?)));
    let Some((out, back)) = walks else { return real.complete = false };
    let errand = chain!(
        burdens.iter().copied().map(Move::Drop),
        out,
        [Move::Take(item)],
        back,
        [Move::Drop(item)],
        burdens.iter().copied().map(Move::Take)
    );
    errand.for_each(|action| real.play(reducer.analysis, action));
}

/// Real moves, and the state that they reach.
pub(super) struct Replay {
    pub cells: Vec<Value>,
    pub moves: Vec<Turn>,
    /// Whether every move could be made.
    pub complete: bool,
}

impl Replay {
    fn play(&mut self, analysis: &Analysis<'_>, turn: impl Into<Turn>) {
        let (model, turn) = (analysis.model, turn.into());
        self.complete = self.complete
            && model.ending(&self.cells).is_none()
            && model.play(&mut self.cells, turn, |_| {}).is_accepted;
        match (self.moves.last().map(|last| last.action), turn.action) {
            _ if !self.complete => {}
            // What was fetched only to be picked up stays in hand.
            (Some(Move::Drop(dropped)), Move::Take(item))
                if dropped == item
                    && analysis.timeless
                    && model.routes.is_empty()
                    && analysis.traits[item].untracked
                    && !model.objects[item].wearable =>
            {
                self.moves.pop();
            }
            _ => self.moves.push(turn),
        }
    }
}
