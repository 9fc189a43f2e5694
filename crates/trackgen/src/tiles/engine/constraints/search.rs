//! Finding, counting and listing the solutions of the model.

use crate::goal::Goal;
use crate::tiles::engine::constraints::encoding::{Decoder, Encoding};
use crate::tiles::engine::constraints::order;
use crate::tiles::engine::metering::spend_gradually;
use crate::tiles::engine::plan::Plan;
use crate::tiles::model::track::Track;
use csp::{Search, Solutions, ValueOrder};
use search_support::meter::Meter;
use search_support::{Count, Outcome, StopReason};

/// A track, or `None` if there is none.
pub(in crate::tiles::engine) fn solve(plan: &Plan, meter: &mut Meter) -> Result<Option<Track>, StopReason> {
    match solve_within(plan, u64::MAX, meter)? {
        Outcome::Stopped { reason, .. } => Err(reason),
        settled => Ok(settled.found()),
    }
}

/// Stops after about `steps` of work, and fails if the meter has run out too.
pub(in crate::tiles::engine) fn solve_within(
    plan: &Plan,
    steps: u64,
    meter: &mut Meter,
) -> Result<Outcome<Track>, StopReason> {
    let encoding = Encoding::new(plan, Some(plan.goal), meter)?;
    let values = order::following_target(plan, &encoding.decoder.cells);
    let mut solver = encoding.solver(values).with_search(Search::LearningInOrder);
    let budget = encoding.solver_budget(meter);
    let limit = budget.work_limit().map_or(steps, |left| left.min(steps));
    let outcome = solver.solve(&budget.with_work_limit(limit)).map(|solution| encoding.decoder.track(&solution));
    match outcome.stop_reason() {
        // The solver went one step over its limit. If that was all the work left, the meter now stops as well.
        Some(StopReason::WorkLimit) => spend_gradually(limit.saturating_add(1), meter).map(|()| outcome),
        Some(reason) => Err(reason),
        None => Ok(outcome),
    }
}

/// With no goal, it counts all that have no loose end.
pub(in crate::tiles::engine) fn count(plan: &Plan, goal: Option<Goal>, meter: &mut Meter) -> Count {
    match Encoding::new(plan, goal, meter) {
        Ok(encoding) => encoding.solver(ValueOrder::Ascending).count(&encoding.solver_budget(meter)),
        Err(reason) => Count::Stopped { reason, at_least: 0 },
    }
}

/// Every track that meets a request, made by [`Design::tracks_with`](crate::tiles::Design::tracks_with). An enumeration
/// that is cut short ends with one `Err`.
///
/// Use it on a small grid, to choose by a test of your own. Each track is found when it is asked for.
///
/// ```
/// use trackgen::Budget;
/// use trackgen::tiles::{Design, Piece, Size, Track};
///
/// let design = Design::new(Size::new(3, 2)?);
/// let tracks: Vec<Track> = design.tracks_with(&Budget::default()).collect::<Result<_, _>>()?;
/// let full = tracks.iter().filter(|track| track.pieces().count(Piece::Blank) == 0);
/// assert_eq!((tracks.len(), full.count()), (7, 5));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Tracks {
    /// `None` if the request has an obstacle, or setting up was stopped.
    search: Option<(Solutions, Decoder)>,
    /// Why setting up was stopped, until that has been reported.
    stop: Option<StopReason>,
}

impl Tracks {
    pub(in crate::tiles::engine) fn new(plan: &Plan, meter: &mut Meter) -> Self {
        match Encoding::new(plan, Some(plan.goal), meter) {
            Ok(encoding) => {
                let solutions = encoding.solver(ValueOrder::Ascending).solutions(&encoding.solver_budget(meter));
                Self { search: Some((solutions, encoding.decoder)), stop: None }
            }
            Err(reason) => Self::stopped(reason),
        }
    }

    pub(in crate::tiles::engine) fn none() -> Self {
        Self { search: None, stop: None }
    }

    pub(in crate::tiles::engine) fn stopped(reason: StopReason) -> Self {
        Self { search: None, stop: Some(reason) }
    }
}

impl Iterator for Tracks {
    type Item = Result<Track, StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.search {
            Some((solutions, decoder)) => Some(solutions.next()?.map(|solution| decoder.track(&solution))),
            None => self.stop.take().map(Err),
        }
    }
}
