//! Windows of 4x4 cells: filling one at random, and judging what a filling does to connectivity.

use crate::goal::Goal;
use crate::tiles::engine::blocks::block::onward;
use crate::tiles::engine::plan::Plan;
use crate::tiles::model::edge::{Edge, Edges};
use crate::tiles::model::grid::{Cell, Size, Slot};
use crate::tiles::model::tile::{Piece, Tile};
use crate::tiles::model::track::Track;
use search_support::random::Rng;

pub(super) const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;
/// The most tiles that are tried in one refilling.
const MAX_TRIES: u32 = 64;

/// A value for each cell of a window, row by row from the bottom left.
pub(super) type Window<T> = [T; CELLS];
/// A set of the edges of a window's cells, four bits for each cell.
type Ends = u64;

/// The slots of a random window in a grid that has room for one.
pub(super) fn random_window(size: Size, rng: &mut Rng) -> Window<Slot> {
    let mut start = |side: u32| 1 + rng.index(side as usize + 1 - SIDE) as u32;
    let corner = size.slot(Cell::new(start(size.width()), start(size.height())));
    std::array::from_fn(|cell| Slot::new(corner.index() + cell / SIDE * size.stride() + cell % SIDE))
}

/// The cell of the window across an edge.
fn beside(cell: usize, edge: Edge) -> Option<usize> {
    match edge {
        Edge::Top => Some(cell + SIDE).filter(|&cell| cell < CELLS),
        Edge::Right => Some(cell + 1).filter(|cell| cell % SIDE > 0),
        Edge::Bottom => cell.checked_sub(SIDE),
        Edge::Left => (!cell.is_multiple_of(SIDE)).then(|| cell - 1),
    }
}

/// Fills windows at random with the pieces that a plan allows, by backtracking.
pub(super) struct Filler<'a> {
    pub rng: Rng,
    /// How many tiles the last refilling tried.
    pub tries: u32,
    plan: &'a Plan<'a>,
    tiles: Vec<Tile>,
    weights: [u32; Piece::ALL.len()],
}

impl<'a> Filler<'a> {
    pub fn new(plan: &'a Plan<'a>) -> Self {
        let tiles = Tile::all().filter(|tile| plan.allows(tile.piece())).collect();
        Self { rng: Rng::new(plan.seed), tries: 0, plan, tiles, weights: [1; Piece::ALL.len()] }
    }

    /// Tiles with no loose end between them and the outer edges of `old`, drawn by the weights of their pieces.
    pub fn refill(
        &mut self,
        slots: &Window<Slot>,
        old: &Window<Tile>,
        weights: [u32; Piece::ALL.len()],
    ) -> Option<Window<Tile>> {
        self.tries = 0;
        self.weights = weights;
        let mut new = *old;
        self.fill(slots, old, &mut new, 0).then_some(new)
    }

    /// Fills `new` from `cell` on, and tells whether it could.
    fn fill(&mut self, slots: &Window<Slot>, old: &Window<Tile>, new: &mut Window<Tile>, cell: usize) -> bool {
        let Some(&slot) = slots.get(cell) else { return true };
        // Whether each edge must be used; one that faces a later cell is still free.
        let needs = Edge::ALL.map(|edge| match beside(cell, edge) {
            Some(other) => (other < cell).then(|| new[other].uses(edge.opposite())),
            None => Some(old[cell].uses(edge)),
        });
        let fits = |tile: Tile| {
            Edge::ALL.into_iter().zip(needs).all(|(edge, need)| need.is_none_or(|need| need == tile.uses(edge)))
        };
        if !self.plan.is_free(slot) {
            return fits(old[cell]) && self.fill(slots, old, new, cell + 1);
        }
        let weight = |&tile: &Tile| u32::from(fits(tile)) * self.weights[tile.piece() as usize];
        let mut untried: Vec<_> = self.tiles.iter().map(weight).collect();
        while let Some(choice) = self.rng.weighted(&untried).filter(|_| self.tries < MAX_TRIES) {
            self.tries += 1;
            new[cell] = self.tiles[choice];
            untried[choice] = 0;
            if self.fill(slots, old, new, cell + 1) {
                return true;
            }
        }
        false
    }
}

/// Whether the window's track meets the goal by itself.
pub(super) fn stands_alone(goal: Goal, tiles: &Window<Tile>) -> bool {
    Size::new(SIDE as u32, SIDE as u32).is_ok_and(|size| {
        let track = Track::new(size, tiles.chunks(SIDE).rev().flatten().copied());
        if goal == Goal::Connected { track.component_count() == 1 } else { track.is_strongly_connected() }
    })
}

/// Whether all of `new` leads out of the window, and it lets through all that `old` does.
pub(super) fn covers(goal: Goal, new: &Window<Tile>, old: &Window<Tile>) -> bool {
    (0..CELLS).all(|cell| {
        new[cell].edges().iter().all(|edge| {
            let ways = ways_out(goal, new, cell, edge);
            let is_inner = beside(cell, edge).is_some();
            ways != 0 && (is_inner || ways_out(goal, old, cell, edge) & !ways == 0)
        })
    })
}

/// The outer edges that are reached from this way into a cell.
fn ways_out(goal: Goal, tiles: &Window<Tile>, cell: usize, entry: Edge) -> Ends {
    let (mut ways, mut seen, mut stack) = (0, [Edges::NONE; CELLS], vec![(cell, entry)]);
    while let Some((cell, entry)) = stack.pop() {
        for exit in onward(goal, tiles[cell], entry).iter() {
            match beside(cell, exit) {
                None => ways |= 1 << (4 * cell + exit as usize),
                Some(_) if seen[cell].contains(exit) => {}
                Some(next) => {
                    seen[cell] = seen[cell].with(exit);
                    stack.push((next, exit.opposite()));
                }
            }
        }
    }
    ways
}
