//! The constraint model.
//!
//! Each cell has a variable over the 18 tiles. Each edge between two cells has a Boolean, true exactly when either
//! tile uses it, so no end is loose. Each of a cell's six possible connections has a Boolean too, and connectivity is
//! a constraint on those. A fixed set adds a variable for each cell's piece, and their cardinalities. The tiles decide
//! all the rest, so solutions and tracks are one to one.

mod order;
mod strong;

use super::metering::spend_gradually;
use super::{Goal, Plan};
use crate::tiles::grid::Slot;
use crate::tiles::{Edge, End, Piece, Tile, Track};
use csp::{BoolVar, Constraint, Domain, IntVar, Model, Search, Solution, Solutions, Solver, ValueOrder, VariableOrder};
use itertools::Itertools;
use search_support::meter::Meter;
use search_support::{Budget, Count, Outcome, StopReason};
use std::sync::LazyLock;
use strong::StronglyConnected;

/// Covers the model and the solver's copy of it.
const BYTES_PER_CELL: usize = 16_000;
/// The model's own part of that, which the solver does not count.
const MODEL_BYTES_PER_CELL: usize = 4_000;
/// The work of building one cell's part of the model.
const STEPS_PER_CELL: u64 = 100;

/// A tile's value is its place in this list.
static TILES: LazyLock<Vec<Tile>> = LazyLock::new(|| Tile::all().collect());

fn tiles_where(test: impl Fn(Tile) -> bool) -> Domain {
    Domain::from_ranges(TILES.iter().positions(|&tile| test(tile)).map(|value| value as i64..=value as i64))
}

/// A connection that a cell may have.
#[derive(Clone, Copy)]
struct Link {
    slot: Slot,
    edges: [Edge; 2],
    laid: BoolVar,
}

/// Turns solutions into tracks.
#[derive(Clone, Debug)]
struct Decoder {
    template: Track,
    /// The variable of each cell to fill.
    cells: Vec<(Slot, IntVar)>,
}

impl Decoder {
    fn track(&self, solution: &Solution) -> Track {
        let mut track = self.template.clone();
        self.cells.iter().for_each(|&(slot, var)| track.put(slot, TILES[solution[var] as usize].into()));
        track
    }

    /// What is left of the budget for the solver, while the model is held.
    fn budget(&self, meter: &Meter) -> Budget {
        let model = (self.template.size().area() as usize).saturating_mul(MODEL_BYTES_PER_CELL);
        meter.remaining().with_memory_limit(meter.memory_limit().saturating_sub(model))
    }

    /// A solver that decides the cells row by row.
    fn solver<'m>(&self, model: &'m Model, values: ValueOrder) -> Solver<'m> {
        let cells = self.cells.iter().map(|&(_, var)| var);
        model.solver().with_branching(cells, VariableOrder::First, values).expect("the variables are the model's")
    }
}

fn post(model: &mut Model, constraint: Constraint) {
    model.post(constraint).expect("the constraint is well formed");
}

/// With no goal, the model asks only for no loose end.
fn build(plan: &Plan, goal: Option<Goal>, meter: &mut Meter) -> Result<(Model, Decoder), StopReason> {
    let (size, template) = (plan.size(), plan.template);
    meter.check_memory((size.area() as usize).saturating_mul(BYTES_PER_CELL))?;
    let mut model = Model::new();
    // An edge between cells goes by the lower of its two ports.
    let joint = |slot: Slot, edge| slot.port(edge).index().min(size.across(slot.port(edge)).index());
    let mut crossed = vec![None; size.slot_count() * 4];
    let (mut cells, mut links) = (Vec::new(), Vec::new());
    for cell in size.cells() {
        meter.spend(STEPS_PER_CELL)?;
        let slot = size.slot(cell);
        let (inner, border): (Vec<_>, Vec<_>) =
            Edge::ALL.iter().partition(|&&edge| size.neighbour(cell, edge).is_some());
        let tile = model.int_var(tiles_where(|tile| {
            let offered = if plan.is_free(slot) { plan.allows(tile.piece()) } else { tile == template.tile_at(slot) };
            offered && border.iter().all(|&edge| tile.uses(edge) == template.is_exit(End { cell, edge }))
        }));
        cells.extend(plan.is_free(slot).then_some((slot, tile)));
        for edge in inner {
            let crossed = *crossed[joint(slot, edge)].get_or_insert_with(|| model.bool_var());
            post(&mut model, Constraint::member_exactly_when(tile, tiles_where(|tile| tile.uses(edge)), crossed));
        }
        for edges @ [a, b] in Edge::ALL.into_iter().array_combinations().filter(|_| goal.is_some()) {
            let laid = model.bool_var();
            post(&mut model, Constraint::member_exactly_when(tile, tiles_where(|tile| tile.connects(a, b)), laid));
            links.push(Link { slot, edges, laid });
        }
    }
    if plan.is_exact() {
        let pairs: Vec<_> = TILES.iter().zip(0..).map(|(tile, value)| [value, tile.piece() as i64]).collect();
        let pieces = model.int_vars(cells.len(), 0..=Piece::ALL.len() as i64 - 1);
        for (&(_, tile), &piece) in cells.iter().zip(&pieces) {
            meter.spend(STEPS_PER_CELL)?;
            post(&mut model, Constraint::table([tile, piece], &pairs));
        }
        let counts = Piece::ALL.map(|piece| (piece as i64, i64::from(plan.target.count(piece))));
        post(&mut model, Constraint::cardinality(pieces, counts));
    }
    if goal.is_some() {
        post(&mut model, Constraint::clause(links.iter().map(|link| link.laid)));
        let arc = |&Link { slot, edges: [a, b], laid }: &Link| (joint(slot, a), joint(slot, b), laid);
        post(&mut model, Constraint::connected(links.iter().map(arc)));
    }
    if goal == Some(Goal::StronglyConnected) {
        post(&mut model, Constraint::custom(StronglyConnected::new(template, links)));
    }
    Ok((model, Decoder { template: template.clone(), cells }))
}

/// A track, or `None` if there is none.
pub(super) fn solve(plan: &Plan, meter: &mut Meter) -> Result<Option<Track>, StopReason> {
    match solve_within(plan, u64::MAX, meter)? {
        Outcome::Stopped { reason, .. } => Err(reason),
        settled => Ok(settled.found()),
    }
}

/// Stops after about `steps` of work, and fails if the meter has run out too.
pub(super) fn solve_within(plan: &Plan, steps: u64, meter: &mut Meter) -> Result<Outcome<Track>, StopReason> {
    let (model, decoder) = build(plan, Some(plan.goal), meter)?;
    let mut solver =
        decoder.solver(&model, order::following_target(plan, &decoder.cells)).with_search(Search::LearningInOrder);
    let budget = decoder.budget(meter);
    let limit = budget.work_limit().map_or(steps, |left| left.min(steps));
    let outcome = solver.solve(&budget.with_work_limit(limit)).map(|solution| decoder.track(&solution));
    match outcome.stop_reason() {
        Some(StopReason::WorkLimit) => spend_gradually(limit.saturating_add(1), meter).map(|()| outcome),
        Some(reason) => Err(reason),
        None => Ok(outcome),
    }
}

/// A plan, no plan because the request has an obstacle, or the reason why planning stopped.
type Planned<'a> = Result<Option<Plan<'a>>, StopReason>;

pub(super) fn count(plan: Planned, goal: Option<Goal>, meter: &mut Meter) -> Count {
    match plan.and_then(|plan| plan.map(|plan| build(&plan, goal, meter)).transpose()) {
        Ok(Some((model, decoder))) => decoder.solver(&model, ValueOrder::Ascending).count(&decoder.budget(meter)),
        Ok(None) => Count::Exact(0),
        Err(reason) => Count::Stopped { reason, at_least: 0 },
    }
}

/// Every track that meets a request, made by [`Design::tracks`](super::Design::tracks). An enumeration that is cut
/// short ends with one `Err`.
#[derive(Debug)]
pub struct Tracks(Result<Option<(Solutions, Decoder)>, StopReason>);

impl Tracks {
    pub(super) fn new(plan: Planned, meter: &mut Meter) -> Self {
        let built = plan.and_then(|plan| plan.map(|plan| build(&plan, Some(plan.goal), meter)).transpose());
        let start = |(model, decoder): (Model, Decoder)| {
            let budget = decoder.budget(meter);
            (decoder.solver(&model, ValueOrder::Ascending).solutions(&budget), decoder)
        };
        Self(built.map(|built| built.map(start)))
    }
}

impl Iterator for Tracks {
    type Item = Result<Track, StopReason>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.0 {
            Ok(search) => search
                .as_mut()
                .and_then(|(solutions, decoder)| Some(solutions.next()?.map(|solution| decoder.track(&solution)))),
            Err(_) => std::mem::replace(&mut self.0, Ok(None)).err().map(Err),
        }
    }
}
