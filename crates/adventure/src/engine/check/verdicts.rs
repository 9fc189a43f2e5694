//! Whether a world can be won, with or without an object, and whether it has a dead end.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::explore::{Explorer, Order, Transition};
use crate::engine::check::limits::Search;
use crate::engine::check::oracle::Oracle;
use crate::engine::check::reduce::Mode;
use crate::engine::check::relaxation::Relaxation;
use crate::engine::check::store::Share;
use crate::engine::check::trim::trim;
use crate::engine::check::variant::without_item;
use crate::model::ids::ObjectId;
use crate::model::logic::Value;
use crate::model::moves::Move;
use crate::model::world::Model;
use search_support::meter::Meter;

/// Some winning line, if there is one.
pub(super) fn find_win(analysis: &Analysis<'_>, start: &[Value], meter: &mut Meter) -> Search<Option<Vec<Move>>> {
    let model = analysis.model;
    if model.ending(start).is_some() || !Relaxation::new(analysis, start, meter)?.allows_a_win() {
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
    Ok(find_win(&Analysis::new(&without), without.core(&without.initial), meter)?.is_some())
}

/// A line from a winnable start to a dead end, if there is one.
///
/// Each pass walks the winnable states, and asks the oracle about every state that follows one.
pub(super) fn find_dead_end(analysis: &Analysis<'_>, start: &[Value], meter: &mut Meter) -> Search<Option<Vec<Move>>> {
    /// The work of a pass that only hopes for a quick find.
    const GLANCE: u64 = 200_000;
    // Near the start first, for a short line; then far from it; then everywhere.
    let passes = [(Mode::Tidy, GLANCE), (Mode::Eager, 10 * GLANCE), (Mode::Tidy, u64::MAX), (Mode::Plain, u64::MAX)];
    let mut oracle = Oracle::new(analysis, start.len(), meter);
    for (mode, allowance) in passes {
        match search_for_dead_end(analysis, start, mode, allowance, &mut oracle, meter)? {
            Finding::DeadEnd(mut line) => {
                // A stop leaves a longer line, which is still a proof.
                _ = trim_dead_end(analysis, start, &mut line, &mut oracle, meter);
                return Ok(Some(line));
            }
            Finding::NoDeadEnd => break,
            Finding::Undecided => {}
        }
    }
    Ok(None)
}

/// What one pass shows. A plain pass without an allowance is never undecided.
enum Finding {
    DeadEnd(Vec<Move>),
    NoDeadEnd,
    Undecided,
}

fn search_for_dead_end(
    analysis: &Analysis<'_>,
    start: &[Value],
    mode: Mode,
    allowance: u64,
    oracle: &mut Oracle<'_>,
    meter: &mut Meter,
) -> Search<Finding> {
    let model = analysis.model;
    let order = if mode == Mode::Eager { Order::NovelFirst } else { Order::BreadthFirst };
    let mut explorer = Explorer::new(analysis, mode, start, order, Share::Half, meter)?;
    if explorer.reducer.is_safe(start, meter)? {
        return Ok(Finding::NoDeadEnd);
    }
    let began = meter.work();
    // An eager pass makes helpful moves at once, and so never meets a dead end that comes of leaving them out.
    let mut is_complete = mode != Mode::Eager;
    while let Some(Transition { action, fresh }) = explorer.step(meter)? {
        if meter.work() - began > allowance {
            return Ok(Finding::Undecided);
        }
        let Some(node) = fresh.filter(|_| model.ending(&explorer.next).is_none()) else { continue };
        if !oracle.is_winnable(&explorer.next, meter)? {
            let real = explorer.realise(action, meter)?;
            if real.complete && model.ending(&real.cells).is_none() {
                return Ok(Finding::DeadEnd(real.moves));
            }
            // The real game ends on this way there, but there may be another.
            is_complete = false;
        } else if !explorer.reducer.is_safe(&explorer.next, meter)? {
            explorer.follow(node);
        }
    }
    Ok(if is_complete { Finding::NoDeadEnd } else { Finding::Undecided })
}

/// Shortens a line to a dead end, first by the cheap test of the relaxation and then by the exact one.
fn trim_dead_end(
    analysis: &Analysis<'_>,
    start: &[Value],
    line: &mut Vec<Move>,
    oracle: &mut Oracle<'_>,
    meter: &mut Meter,
) -> Search<()> {
    let goes_on = |cells: &[Value]| analysis.model.ending(cells).is_none();
    trim(analysis, start, line, meter, |cells, meter| {
        Ok(goes_on(cells) && !Relaxation::new(analysis, cells, meter)?.allows_a_win())
    })?;
    trim(analysis, start, line, meter, |cells, meter| Ok(goes_on(cells) && !oracle.is_winnable(cells, meter)?))
}
