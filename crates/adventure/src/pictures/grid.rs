//! Places rooms on a grid, breadth first: each goes next to the room from which it is first reached, in the exit's
//! direction. No two rooms share a square.

use crate::model::ids::{Direction, Id, List, RoomId};
use crate::model::logic::Cells;
use crate::model::words::COMPASS;
use crate::model::world::Model;
use itertools::chain;
use std::collections::VecDeque;

/// A column and a row.
pub(super) type Square = (i32, i32);

/// How many columns east, and how many rows south.
type Step = (i32, i32);

/// An author's own direction is drawn as east.
fn step(direction: Direction) -> Step {
    COMPASS.get(direction.index()).map_or((1, 0), |point| point.step)
}

/// Each room's square, counted from 0.
pub(super) fn lay_out(model: &Model) -> List<RoomId, Square> {
    let neighbours = neighbours(model);
    let mut squares: List<RoomId, Option<Square>> = model.rooms.map(|_, _| None);
    for root in chain([model.initial.room()], model.rooms.ids()) {
        if squares[root].is_some() {
            continue;
        }
        // A part of the map that joins no other begins to the east of them all.
        let free_column = squares.iter().flatten().map(|&(x, _)| x + 1).max().unwrap_or(0);
        squares[root] = Some((free_column, 0));
        let mut queue = VecDeque::from([root]);
        while let Some(room) = queue.pop_front() {
            for &(next, step) in &neighbours[room] {
                if let (Some(from), None) = (squares[room], squares[next]) {
                    let square = free_square(&mut squares, from, step);
                    squares[next] = Some(square);
                    queue.push_back(next);
                }
            }
        }
    }
    let (left, top) = squares.iter().flatten().fold((0, 0), |(left, top), &(x, y)| (x.min(left), y.min(top)));
    squares.iter().flatten().map(|&(x, y)| (x - left, y - top)).collect()
}

/// The rooms that each room's exits lead to, and then those whose exits lead to it.
fn neighbours(model: &Model) -> List<RoomId, Vec<(RoomId, Step)>> {
    let mut neighbours: List<RoomId, Vec<(RoomId, Step)>> =
        model.rooms.map(|_, room| room.exits.iter().map(|exit| (exit.to, step(exit.direction))).collect());
    for (from, exit) in model.exits() {
        let (dx, dy) = step(exit.direction);
        neighbours[exit.to].push((from, (-dx, -dy)));
    }
    neighbours
}

/// The square one step on, or one of the two beside that. If all are taken, rooms are moved to free the first.
fn free_square(squares: &mut List<RoomId, Option<Square>>, (x, y): Square, (dx, dy): Step) -> Square {
    let steps = match (dx, dy) {
        (0, _) => [(0, dy), (1, dy), (-1, dy)],
        (_, 0) => [(dx, 0), (dx, 1), (dx, -1)],
        _ => [(dx, dy), (0, dy), (dx, 0)],
    };
    let wanted = steps.map(|(dx, dy)| (x + dx, y + dy));
    if let Some(free) = wanted.into_iter().find(|&square| !squares.contains(&Some(square))) {
        return free;
    }
    // Open a new column or row there, which keeps every room on the same side of every other.
    let shift = |at: i32, own: i32, step: i32| if (at - own) * step > 0 { at + step } else { at };
    let moved = |(column, row): Square| if dx == 0 { (column, shift(row, y, dy)) } else { (shift(column, x, dx), row) };
    *squares = squares.map(|_, square| square.map(moved));
    wanted[0]
}
