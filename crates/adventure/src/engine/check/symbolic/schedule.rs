//! The order in which moves are applied to a set. Any order gives the same fixed point, but not at the same cost.

use crate::model::ids::{List, RoomId};
use crate::model::moves::Move;
use crate::model::world::Model;
use itertools::Itertools;
use std::collections::VecDeque;
use std::ops::Range;

pub(super) struct Schedule {
    /// Every move that can do anything, perhaps with the one room in which it is made.
    pub moves: Vec<(Move, Option<RoomId>)>,
    /// The positions of walking and waiting, of putting things down, and of all else.
    pub walks: Range<usize>,
    pub deeds: Range<usize>,
    pub drops: Range<usize>,
}

impl Schedule {
    /// Exits are taken one by one: first inwards from the far ends of the map, and then outwards again. One such sweep
    /// gathers what is known in each room, and hands the whole to all.
    pub fn new(model: &Model, start: RoomId) -> Self {
        let depths = depths(model, start);
        let exits = model.exits().sorted_by_key(|&(from, exit)| match depths[exit.to] < depths[from] {
            true => -i64::from(depths[from]),
            false => depths[from].into(),
        });
        let mut moves = exits.map(|(from, exit)| (Move::Go(exit.direction), Some(from))).collect_vec();
        moves.push((Move::Wait, None));
        let walks = 0..moves.len();

        // A rule may make something of `go` where there is no exit.
        let is_covered = |action: Move| match action {
            Move::Go(_) => !model.rules.iter().any(|rule| rule.answers(action)),
            _ => action == Move::Wait,
        };
        let others = model.possible_moves().into_iter().filter(|&action| !is_covered(action));
        let others = others.sorted_by_key(|&action| model.nouns(action).next()).collect_vec();
        let is_drop = |action: &&Move| matches!(action, Move::Drop(_) | Move::Put(..));
        moves.extend(others.iter().filter(|action| !is_drop(action)).map(|&action| (action, None)));
        let first_drop = moves.len();
        moves.extend(others.iter().filter(is_drop).map(|&action| (action, None)));
        Self { deeds: walks.end..first_drop, drops: first_drop..moves.len(), walks, moves }
    }
}

/// How many exits lie between the start and each room. Parts of the map that no exit leads to count from their first room.
fn depths(model: &Model, start: RoomId) -> List<RoomId, u32> {
    let mut depths = model.rooms.map(|_, _| 0);
    for root in [start].into_iter().chain(model.rooms.ids()) {
        let mut queue = VecDeque::from([(root, 1)]);
        while let Some((room, depth)) = queue.pop_front() {
            if depths[room] == 0 {
                depths[room] = depth;
                queue.extend(model.rooms[room].exits.iter().map(|exit| (exit.to, depth + 1)));
            }
        }
    }
    depths
}
