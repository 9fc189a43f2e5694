//! Whether a world can be won, and whether it has a dead end, by complete search.

use crate::engine::check::analysis::Analysis;
use crate::engine::check::census::Census;
use crate::engine::check::explicit::explore::{Explorer, Order, Transition};
use crate::engine::check::explicit::oracle::Oracle;
use crate::engine::check::explicit::reduce::{Mode, Reducer};
use crate::engine::check::limits::{Meter, Search};
use crate::engine::check::store::Share;
use crate::model::logic::Value;
use crate::model::turn::Turn;

/// Some winning line from a state that is no ending, if there is one.
pub(in crate::engine::check) fn find_win(
    analysis: &Analysis<'_>,
    start: &[Value],
    census: &mut Census,
    meter: &mut Meter,
) -> Search<Option<Vec<Turn>>> {
    let model = analysis.model;
    let mut explorer = Explorer::new(analysis, Mode::Eager, start, Order::NovelFirst, Share::Whole, meter)?;
    while let Some(Transition { turn, fresh }) = explorer.step(meter)? {
        let Some(node) = fresh else { continue };
        census.count(&explorer.fired);
        if model.is_won(&explorer.next) {
            let real = explorer.realise(turn, meter)?;
            debug_assert!(model.is_won(&real.cells));
            return Ok(Some(real.moves));
        }
        explorer.follow(node);
    }
    Ok(None)
}

/// Whether it is plain without any search that every state that can follow this one is as winnable as it is.
pub(in crate::engine::check) fn is_safe(analysis: &Analysis<'_>, start: &[Value], meter: &mut Meter) -> Search<bool> {
    Reducer::new(analysis, Mode::Tidy, meter).is_safe(start, meter)
}

/// A line to a dead end, and an oracle that already knows much of the states near it.
pub(in crate::engine::check) struct Finding<'a> {
    pub line: Vec<Turn>,
    pub oracle: Oracle<'a>,
}

/// A line from a winnable start to a dead end that is not intended, if there is one.
///
/// Each pass walks the winnable states, and asks the oracle about every state that follows one.
pub(in crate::engine::check) fn find_dead_end<'a>(
    analysis: &'a Analysis<'a>,
    start: &[Value],
    meter: &mut Meter,
) -> Search<Option<Finding<'a>>> {
    /// The work of a pass that only hopes for a quick find.
    const GLANCE: u64 = 200_000;
    // Near the start first, for a short line; then far from it; then everywhere.
    let passes = [(Mode::Tidy, GLANCE), (Mode::Eager, 10 * GLANCE), (Mode::Tidy, u64::MAX), (Mode::Plain, u64::MAX)];
    let mut oracle = Oracle::new(analysis, start.len(), meter);
    for (mode, allowance) in passes.into_iter().filter(|&(mode, _)| analysis.is_reducible || mode == Mode::Plain) {
        match search_for_dead_end(analysis, start, mode, allowance, &mut oracle, meter)? {
            Pass::DeadEnd(line) => return Ok(Some(Finding { line, oracle })),
            Pass::NoDeadEnd => break,
            Pass::Undecided => {}
        }
    }
    Ok(None)
}

/// What one pass shows. A plain pass without an allowance is never undecided.
enum Pass {
    DeadEnd(Vec<Turn>),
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
) -> Search<Pass> {
    let model = analysis.model;
    let order = if mode == Mode::Eager { Order::NovelFirst } else { Order::BreadthFirst };
    let mut explorer = Explorer::new(analysis, mode, start, order, Share::Half, meter)?;
    if explorer.reducer.is_safe(start, meter)? {
        return Ok(Pass::NoDeadEnd);
    }
    let began = meter.work();
    // An eager pass makes helpful moves at once, and so never meets a dead end that comes of leaving them out.
    let mut is_complete = mode != Mode::Eager;
    while let Some(Transition { turn, fresh }) = explorer.step(meter)? {
        if meter.work() - began > allowance {
            return Ok(Pass::Undecided);
        }
        let Some(node) = fresh.filter(|_| model.ending(&explorer.next).is_none()) else { continue };
        if !oracle.is_winnable(&explorer.next, meter)? {
            if model.is_marked_as_dead_end(&explorer.next) {
                continue;
            }
            let real = explorer.realise(turn, meter)?;
            if real.complete && model.ending(&real.cells).is_none() {
                return Ok(Pass::DeadEnd(real.moves));
            }
            // The real game ends on this way there, but there may be another.
            is_complete = false;
        } else if !explorer.reducer.is_safe(&explorer.next, meter)? {
            explorer.follow(node);
        }
    }
    Ok(if is_complete { Pass::NoDeadEnd } else { Pass::Undecided })
}
