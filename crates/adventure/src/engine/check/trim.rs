//! Takes needless moves out of a line of play.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::limits::{Meter, Search, side_table_limit};
use crate::model::logic::{Cells, Value};
use crate::model::turn::Turn;
use crate::model::world::Model;

/// Runs of up to this length are all tried, and so are this many longer ones that end in the room where they began.
const SHORT_CUT: usize = 6;
const ROUND_TRIPS: usize = 2;
const WORK: u64 = 1_000_000;
/// A line whose states take up more than this in all is left as it is.
const MAX_BYTES: usize = 32 << 20;

/// Cuts out runs of moves, with the later ones that then fail, wherever the line still ends in a state that is wanted.
pub(super) fn trim(
    analysis: &Analysis<'_>,
    start: &[Value],
    line: &mut Vec<Turn>,
    meter: &mut Meter,
    mut is_wanted: impl FnMut(&[Value], &mut Meter) -> Search<bool>,
) -> Search<()> {
    let model = analysis.model;
    let bytes = line.len().saturating_mul(size_of_val(start) + 3 * size_of::<Vec<Value>>());
    if bytes > MAX_BYTES.min(side_table_limit(meter)) {
        return Ok(());
    }
    meter.poll()?;
    // From the end backwards, since a cut there has the least to replay.
    let (began, mut at) = (meter.work(), line.len());
    // The state before each move, and after the last.
    let mut states = vec![start.to_vec()];
    extend(model, &mut states, line);
    while at > 0 && meter.work() - began < WORK {
        at -= 1;
        let round_trips = (SHORT_CUT + 1..states.len() - at).filter(|cut| states[at + cut].room() == states[at].room());
        let cuts: Vec<_> = (1..=SHORT_CUT.min(line.len() - at)).chain(round_trips.take(ROUND_TRIPS)).collect();
        for cut in cuts {
            meter.spend((line.len() - at) as u64 * analysis.move_cost)?;
            let (mut cells, mut next, mut rest) = (states[at].clone(), Vec::new(), line[at + cut..].to_vec());
            rest.retain(|&turn| {
                let is_made = model.ending(&cells).is_none() && model.advance(&cells, turn, &mut next);
                if is_made {
                    std::mem::swap(&mut cells, &mut next);
                }
                is_made
            });
            if is_wanted(&cells, meter)? {
                states.truncate(at + 1);
                extend(model, &mut states, &rest);
                line.splice(at.., rest);
                at = line.len().min(at + SHORT_CUT);
                break;
            }
        }
    }
    Ok(())
}

/// Adds the state after each move.
fn extend(model: &Model, states: &mut Vec<Vec<Value>>, line: &[Turn]) {
    for &turn in line {
        let mut next = Vec::new();
        model.advance(&states[states.len() - 1], turn, &mut next);
        states.push(next);
    }
}
