//! A request, stated as variables and constraints.
//!
//! Each cell has a variable over the 18 tiles. Each edge between two cells has a Boolean, true exactly when either
//! tile uses it, so no end is loose. Each of a cell's six possible connections has a Boolean too, and connectivity is
//! a constraint on those. A fixed set adds a variable for each cell's piece, and their cardinalities. The tiles decide
//! all the rest, so solutions and tracks are one to one.

use crate::goal::Goal;
use crate::tiles::engine::constraints::strong::StronglyConnected;
use crate::tiles::engine::constraints::variables::{FreeCell, Link, TILES, tiles_where};
use crate::tiles::engine::plan::Plan;
use crate::tiles::model::edge::Edge;
use crate::tiles::model::grid::{Cell, End, Size, Slot};
use crate::tiles::model::tile::Piece;
use crate::tiles::model::track::Track;
use csp::{BoolVar, Constraint, IntVar, Model, Solution, Solver, ValueOrder, VariableOrder};
use itertools::Itertools;
use search_support::meter::Meter;
use search_support::{Budget, StopReason};

/// Covers the model and the solver's copy of it.
const BYTES_PER_CELL: usize = 16_000;
/// The model's own part of that, which the solver does not count.
const MODEL_BYTES_PER_CELL: usize = 4_000;
/// The work of building one cell's part of the model.
const STEPS_PER_CELL: u64 = 100;

/// A model, and the way back from its solutions.
pub(super) struct Encoding {
    model: Model,
    pub decoder: Decoder,
}

impl Encoding {
    /// With no goal, the model asks only for no loose end.
    pub fn new(plan: &Plan, goal: Option<Goal>, meter: &mut Meter) -> Result<Self, StopReason> {
        let size = plan.size();
        meter.check_memory((size.area() as usize).saturating_mul(BYTES_PER_CELL))?;
        let crossed = vec![None; size.slot_count() * 4];
        let mut encoder = Encoder { plan, model: Model::new(), crossed, cells: Vec::new(), links: Vec::new() };
        for cell in size.cells() {
            meter.spend(STEPS_PER_CELL)?;
            let tile = encoder.add_tile(cell);
            encoder.match_neighbours(cell, tile);
            if goal.is_some() {
                encoder.add_links(size.slot(cell), tile);
            }
        }
        if plan.is_exact() {
            encoder.require_counts(meter)?;
        }
        if let Some(goal) = goal {
            encoder.require_goal(goal, meter)?;
        }
        Ok(Self { model: encoder.model, decoder: Decoder { template: plan.template.clone(), cells: encoder.cells } })
    }

    /// A solver that decides the cells row by row.
    pub fn solver(&self, values: ValueOrder) -> Solver<'_> {
        let tiles = self.decoder.cells.iter().map(|cell| cell.tile);
        self.model.solver().with_branching(tiles, VariableOrder::First, values).expect("the variables are the model's")
    }

    /// What is left of the budget for the solver, while the model is held.
    pub fn solver_budget(&self, meter: &Meter) -> Budget {
        let model = (self.decoder.template.size().area() as usize).saturating_mul(MODEL_BYTES_PER_CELL);
        meter.remaining().with_memory_limit(meter.memory_limit().saturating_sub(model))
    }
}

/// Turns solutions into tracks.
#[derive(Debug)]
pub(super) struct Decoder {
    template: Track,
    pub cells: Vec<FreeCell>,
}

impl Decoder {
    pub fn track(&self, solution: &Solution) -> Track {
        let mut track = self.template.clone();
        for cell in &self.cells {
            track.put(cell.slot, TILES[solution[cell.tile] as usize].into());
        }
        track
    }
}

struct Encoder<'a> {
    plan: &'a Plan<'a>,
    model: Model,
    /// By [`joint`], whether track crosses there.
    crossed: Vec<Option<BoolVar>>,
    cells: Vec<FreeCell>,
    links: Vec<Link>,
}

/// A number for the place where two cells meet, the same from both sides: the lower of its two ports.
fn joint(size: Size, slot: Slot, edge: Edge) -> usize {
    let port = slot.port(edge);
    port.index().min(size.across(port).index())
}

impl Encoder<'_> {
    fn post(&mut self, constraint: Constraint) {
        self.model.post(constraint).expect("the constraint is well formed");
    }

    /// A variable over the tiles that the cell may have, and that cross the border at its exits and nowhere else.
    fn add_tile(&mut self, cell: Cell) -> IntVar {
        let plan = self.plan;
        let slot = plan.size().slot(cell);
        let border = Edge::ALL.into_iter().filter(|&edge| plan.size().neighbour(cell, edge).is_none()).collect_vec();
        let domain = tiles_where(|tile| {
            let offered =
                if plan.is_free(slot) { plan.allows(tile.piece()) } else { tile == plan.template.tile_at(slot) };
            offered && border.iter().all(|&edge| tile.uses(edge) == plan.template.is_exit(End { cell, edge }))
        });
        let tile = self.model.int_var(domain);
        if plan.is_free(slot) {
            self.cells.push(FreeCell { slot, tile });
        }
        tile
    }

    fn match_neighbours(&mut self, cell: Cell, tile: IntVar) {
        let size = self.plan.size();
        for edge in Edge::ALL.into_iter().filter(|&edge| size.neighbour(cell, edge).is_some()) {
            let crossed =
                *self.crossed[joint(size, size.slot(cell), edge)].get_or_insert_with(|| self.model.bool_var());
            self.post(Constraint::member_exactly_when(tile, tiles_where(|tile| tile.uses(edge)), crossed));
        }
    }

    fn add_links(&mut self, slot: Slot, tile: IntVar) {
        for edges @ [a, b] in Edge::ALL.into_iter().array_combinations() {
            let laid = self.model.bool_var();
            self.post(Constraint::member_exactly_when(tile, tiles_where(|tile| tile.connects(a, b)), laid));
            self.links.push(Link { slot, edges, laid });
        }
    }

    /// Makes the free cells hold exactly the pieces of the target.
    fn require_counts(&mut self, meter: &mut Meter) -> Result<(), StopReason> {
        let tile_and_piece: Vec<[i64; 2]> =
            TILES.iter().zip(0..).map(|(tile, value)| [value, tile.piece() as i64]).collect();
        let pieces = self.model.int_vars(self.cells.len(), 0..=Piece::ALL.len() as i64 - 1);
        for (index, &piece) in pieces.iter().enumerate() {
            meter.spend(STEPS_PER_CELL)?;
            let tile = self.cells[index].tile;
            self.post(Constraint::table([tile, piece], &tile_and_piece));
        }
        let counts = Piece::ALL.map(|piece| (piece as i64, i64::from(self.plan.target.count(piece))));
        self.post(Constraint::cardinality(pieces, counts));
        Ok(())
    }

    fn require_goal(&mut self, goal: Goal, meter: &mut Meter) -> Result<(), StopReason> {
        let (size, links) = (self.plan.size(), std::mem::take(&mut self.links));
        // A grid of blanks is no track.
        self.post(Constraint::clause(links.iter().map(|link| link.laid)));
        let arc = |&Link { slot, edges: [a, b], laid }: &Link| (joint(size, slot, a), joint(size, slot, b), laid);
        self.post(Constraint::connected(links.iter().map(arc)));
        if goal == Goal::StronglyConnected {
            let propagator = StronglyConnected::new(self.plan.template, links, meter)?;
            self.post(Constraint::custom(propagator));
        }
        Ok(())
    }
}
