//! Grows a track, for the mixes that blocks of 2x2 cannot reach: very sparse ones, and those with few kinds
//! of piece.
//!
//! Each move refills a window of 4x4 cells with allowed pieces, so that every way through it survives. A track
//! that meets its goal therefore goes on meeting it.

use super::block::onward;
use crate::tiles::design::metering::visit_all;
use crate::tiles::design::{Goal, Plan};
use crate::tiles::grid::Slot;
use crate::tiles::tile::Edges;
use crate::tiles::{Cell, Edge, Piece, Size, Tile, Track};
use search_support::StopReason;
use search_support::meter::Meter;
use search_support::random::Rng;

const SIDE: usize = 4;
const CELLS: usize = SIDE * SIDE;
/// The most tiles that are tried in one refilling.
const TRIES: u32 = 64;
/// Growth has stalled after this many moves without a gain, and as many more as the grid has cells.
const STALL: u32 = 20_000;

/// A value for each cell of a window, row by row from the bottom left.
type Window<T> = [T; CELLS];
/// A set of the edges of a window's cells, four bits for each cell.
type Ends = u64;
/// For each piece, its count less its target.
type Errors = [i64; Piece::ALL.len()];

/// A track, and the greatest error in its counts. For a template with track or exits, growth starts from `woven`.
pub(super) fn grow(plan: &Plan, woven: &Track, meter: &mut Meter) -> Result<Option<(u32, Track)>, StopReason> {
    let size = plan.size();
    let is_anchored = plan.template.exits().len() > 0 || plan.template.has_track();
    if (size.width().min(size.height()) as usize) < SIDE {
        return Ok(None);
    }
    let mut track = if is_anchored { woven.clone() } else { plan.template.with_unknowns_blank() };
    let tiles = Tile::all().filter(|tile| plan.allows(tile.piece())).collect();
    let mut filler = Filler { plan, tiles, weights: [1; Piece::ALL.len()], rng: Rng::new(plan.seed), tries: 0 };
    let mut errors = Piece::ALL.map(|piece| -i64::from(plan.target.count(piece)));
    visit_all(plan.free_slots(), meter, |slot| errors[track.tile_at(slot).piece() as usize] += 1)?;
    let worst = |errors: &Errors| errors.iter().fold(0, |worst, error| error.unsigned_abs().max(worst)) as u32;
    let forbidden = Piece::ALL.map(|piece| i64::from(!plan.allows(piece)));
    let intruders = |errors: &Errors| errors.iter().zip(forbidden).map(|(error, weight)| error * weight).sum::<i64>();
    let energy = |errors: &Errors| (intruders(errors), errors.iter().map(|error| error * error).sum::<i64>());
    let (mut laid, mut idle) = (size.slots().filter(|&slot| track.tile_at(slot) != Tile::BLANK).count(), 0);
    while idle < STALL + plan.cells
        && (laid == 0 || intruders(&errors) > 0 || worst(&errors) > plan.tolerance().div_ceil(3))
    {
        meter.spend(1)?;
        idle += 1;
        let mut start = |side: u32| 1 + filler.rng.index(side as usize + 1 - SIDE) as u32;
        let corner = size.slot(Cell::new(start(size.width()), start(size.height())));
        let slots: Window<Slot> =
            std::array::from_fn(|cell| Slot::new(corner.index() + cell / SIDE * size.stride() + cell % SIDE));
        let old = slots.map(|slot| track.tile_at(slot));
        if laid > 0 && count_laid(&old) == 0 {
            continue;
        }
        let mut new = old;
        filler.tries = 0;
        filler.weights = errors.map(|error| if error < 0 { 4 } else { 1 });
        let is_filled = filler.fill(&slots, &old, &mut new, 0);
        meter.spend(u64::from(filler.tries))?;
        let mut after = errors;
        for (old, new) in old.iter().zip(new) {
            after[old.piece() as usize] -= 1;
            after[new.piece() as usize] += 1;
        }
        let is_sound = || match !is_anchored && laid == count_laid(&old) {
            true => stands_alone(plan.goal, &new),
            false => covers(plan.goal, &new, &old),
        };
        if is_filled && (laid == 0 || energy(&after) <= energy(&errors)) && is_sound() {
            idle = if energy(&after) < energy(&errors) { 0 } else { idle };
            (errors, laid) = (after, laid + count_laid(&new) - count_laid(&old));
            slots.into_iter().zip(new).for_each(|(slot, tile)| _ = track.swap_tile(slot, tile));
        }
    }
    Ok((laid > 0 && intruders(&errors) == 0 && plan.strays(&track, meter)?.is_empty()).then(|| (worst(&errors), track)))
}

fn count_laid(tiles: &Window<Tile>) -> usize {
    tiles.iter().filter(|&&tile| tile != Tile::BLANK).count()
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

/// Fills windows at random, by backtracking.
struct Filler<'a> {
    plan: &'a Plan<'a>,
    tiles: Vec<Tile>,
    weights: [u32; Piece::ALL.len()],
    rng: Rng,
    tries: u32,
}

impl Filler<'_> {
    /// Fills `new` from `cell` on, with no loose end and the outer edges of `old`. Tells whether it could.
    fn fill(&mut self, slots: &Window<Slot>, old: &Window<Tile>, new: &mut Window<Tile>, cell: usize) -> bool {
        let Some(&slot) = slots.get(cell) else { return true };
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
        let mut weights: Vec<_> = self.tiles.iter().map(weight).collect();
        while let Some(choice) = self.rng.weighted(&weights).filter(|_| self.tries < TRIES) {
            self.tries += 1;
            (new[cell], weights[choice]) = (self.tiles[choice], 0);
            if self.fill(slots, old, new, cell + 1) {
                return true;
            }
        }
        false
    }
}

/// Whether the window's track meets the goal by itself.
fn stands_alone(goal: Goal, tiles: &Window<Tile>) -> bool {
    Size::new(SIDE as u32, SIDE as u32).is_ok_and(|size| {
        let track = Track::new(size, tiles.chunks(SIDE).rev().flatten().copied());
        if goal == Goal::Connected { track.component_count() == 1 } else { track.is_strongly_connected() }
    })
}

/// Whether all of `new` leads out of the window, and it lets through all that `old` does.
fn covers(goal: Goal, new: &Window<Tile>, old: &Window<Tile>) -> bool {
    (0..CELLS).all(|cell| {
        new[cell].edges().iter().all(|edge| {
            let ways = ways_out(goal, new, cell, edge);
            ways != 0 && (beside(cell, edge).is_some() || ways_out(goal, old, cell, edge) & !ways == 0)
        })
    })
}

/// The outer edges that are reached from this way into a cell.
fn ways_out(goal: Goal, tiles: &Window<Tile>, cell: usize, entry: Edge) -> Ends {
    let (mut ways, mut seen, mut stack) = (0, [Edges::default(); CELLS], vec![(cell, entry)]);
    while let Some((cell, entry)) = stack.pop() {
        for exit in onward(goal, tiles[cell], entry).iter() {
            match beside(cell, exit) {
                None => ways |= 1 << (4 * cell + exit as usize),
                Some(_) if seen[cell].contains(exit) => {}
                Some(next) => {
                    seen[cell] = seen[cell].toggled(exit);
                    stack.push((next, exit.opposite()));
                }
            }
        }
    }
    ways
}
