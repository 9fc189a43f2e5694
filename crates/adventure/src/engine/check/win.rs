//! Whether a world can be won, with or without an object.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::census::Census;
use crate::engine::check::explicit::verdicts;
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::planner::restarts::Planner;
use crate::engine::check::portfolio::take_turns;
use crate::engine::check::relaxation::relaxed::{Relaxation, Scope};
use crate::engine::check::symbolic::space::StateSpace;
use crate::engine::check::variant::without_item;
use crate::model::ids::ObjectId;
use crate::model::logic::Value;
use crate::model::turn::Turn;
use crate::model::world::Model;

#[derive(Clone, Copy)]
enum Method {
    Planner,
    Symbolic,
    Explicit,
}

/// The methods in the order in which they are tried, each with its share of the work.
fn methods(analysis: &Analysis<'_>) -> Vec<(Method, u64)> {
    match analysis.timeless {
        true => vec![(Method::Explicit, 8), (Method::Planner, 8), (Method::Symbolic, 4)],
        false => vec![(Method::Planner, 64), (Method::Symbolic, 3), (Method::Explicit, 1)],
    }
}

/// Some winning line, if there is one.
pub(super) fn find_win(
    analysis: &Analysis<'_>,
    start: &[Value],
    census: &mut Census,
    meter: &mut Meter,
) -> Search<Option<Vec<Turn>>> {
    let model = analysis.model;
    if model.ending(start).is_some() {
        return Ok(model.is_won(start).then(Vec::new));
    }
    if !Relaxation::new(analysis, start, Scope::Win, meter)?.allows_a_win(start, meter)? {
        return Ok(None);
    }
    let mut planner = Planner::new(analysis, start, meter)?;
    take_turns(methods(analysis), meter, |method, meter| match method {
        Method::Planner => Ok(planner.search(census, meter)?.map(Some)),
        Method::Symbolic => StateSpace::explore(model, start, meter)?.some_win(meter).map(Some),
        Method::Explicit => verdicts::find_win(analysis, start, census, meter).map(Some),
    })
}

/// Whether the world can be won without an item, which no rule can then bring into play. `known` wins with it.
pub(super) fn is_unneeded(model: &Model, item: ObjectId, known: &[Turn], meter: &mut Meter) -> Search<bool> {
    meter.spend((model.rooms.len() + model.objects.len() + model.rules.len() + model.logic_size() / 16) as u64)?;
    let without = without_item(model, item);
    let (analysis, start) = (Analysis::new(&without), without.opening_cells());
    meter.spend(known.len() as u64 * analysis.move_cost)?;
    let mut cells = start.clone();
    for &turn in known {
        if without.ending(&cells).is_none() {
            without.play(&mut cells, turn, |_| {});
        }
    }
    Ok(without.is_won(&cells) || find_win(&analysis, &start, &mut Census::new(&without), meter)?.is_some())
}
