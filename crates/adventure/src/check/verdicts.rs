//! Whether a world can be won, with or without an object, and whether it has a dead end.

use super::Search;
use super::analysis::Analysis;
use super::explore::{Explorer, Order, Transition};
use super::hope::Hope;
use super::oracle::Oracle;
use super::reduce::Mode;
use super::store::Share;
use super::trim::trim;
use super::variant::without_item;
use crate::model::{Model, Value};
use crate::{Move, ObjectId};
use search_support::meter::Meter;

/// Some winning line, if there is one.
pub(super) fn win(analysis: &Analysis<'_>, start: &[Value], meter: &mut Meter) -> Search<Option<Vec<Move>>> {
    let model = analysis.model;
    if model.ending(start).is_some() || !Hope::new(analysis, start, meter)?.allows_a_win() {
        return Ok(model.is_won(start).then(Vec::new));
    }
    let mut explorer = Explorer::new(analysis, Mode::Eager, start, Order::NovelFirst, Share::Whole, meter)?;
    while let Some(Transition { action, fresh }) = explorer.step(meter)? {
        let Some(node) = fresh else { continue };
        if model.is_won(&explorer.next) {
            let real = explorer.realise(action, meter)?;
            debug_assert!(model.is_won(&real.cells));
            return Ok(Some(real.moves));
        }
        explorer.follow(node);
    }
    Ok(None)
}

/// Whether the world can be won without an item, which no rule can then bring into play.
pub(super) fn is_unneeded(model: &Model, item: ObjectId, meter: &mut Meter) -> Search<bool> {
    meter.spend((model.rooms.len() + model.objects.len() + model.rules.len() + model.logic_size() / 64) as u64)?;
    let without = without_item(model, item);
    Ok(win(&Analysis::new(&without), without.core(&without.initial), meter)?.is_some())
}

/// A line from a winnable start to a dead end, if there is one.
pub(super) fn dead_end(analysis: &Analysis<'_>, start: &[Value], meter: &mut Meter) -> Search<Option<Vec<Move>>> {
    /// The work of a pass that only hopes for a quick find.
    const GLANCE: u64 = 200_000;
    let model = analysis.model;
    let mut oracle = Oracle::new(analysis, start.len(), meter);
    // Near the start first, for a short line; then far from it; then everywhere.
    let passes = [(Mode::Tidy, GLANCE), (Mode::Eager, 10 * GLANCE), (Mode::Tidy, u64::MAX), (Mode::Plain, u64::MAX)];
    for (mode, allowance) in passes {
        let order = if mode == Mode::Eager { Order::NovelFirst } else { Order::BreadthFirst };
        let mut explorer = Explorer::new(analysis, mode, start, order, Share::Half, meter)?;
        if explorer.reducer.is_calm(start) {
            break;
        }
        let (began, mut in_doubt) = (meter.work(), mode == Mode::Eager);
        while let Some(Transition { action, fresh }) = explorer.step(meter)? {
            if meter.work() - began > allowance {
                in_doubt = true;
                break;
            }
            let Some(node) = fresh.filter(|_| model.ending(&explorer.next).is_none()) else { continue };
            if !oracle.is_winnable(&explorer.next, meter)? {
                let mut real = explorer.realise(action, meter)?;
                if real.complete && model.ending(&real.cells).is_none() {
                    let is_dead = |cells: &[Value], meter: &mut Meter| {
                        Ok(model.ending(cells).is_none() && !oracle.is_winnable(cells, meter)?)
                    };
                    let is_hopeless = |cells: &[Value], meter: &mut Meter| {
                        Ok(model.ending(cells).is_none() && !Hope::new(analysis, cells, meter)?.allows_a_win())
                    };
                    // The cheap test goes first. A stop leaves a longer line, which is still a proof.
                    _ = trim(analysis, start, &mut real.moves, meter, is_hopeless)
                        .and_then(|()| trim(analysis, start, &mut real.moves, meter, is_dead));
                    return Ok(Some(real.moves));
                }
                in_doubt = true;
            } else if !explorer.reducer.is_calm(&explorer.next) {
                explorer.follow(node);
            }
        }
        if !in_doubt {
            break;
        }
    }
    Ok(None)
}
