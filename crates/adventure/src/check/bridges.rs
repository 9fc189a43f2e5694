//! The map as a tree: districts, within which there are two ways between any rooms, joined by bridges.

use crate::model::{Effect, Id, LOCKED, List, Literal, Model, Test};
use crate::{ObjectId, RoomId};
use itertools::Itertools;
use std::collections::VecDeque;

/// Distances are tabulated for maps of up to this many rooms.
pub(super) const MAX_TABULATED_ROOMS: usize = 500;
pub(super) const FAR: u32 = 1 << 20;

/// A district, named by its room that is nearest to the root.
pub(super) type District = RoomId;

pub(super) struct Bridges {
    /// `None` for a room that is not connected to the root.
    pub district: List<RoomId, Option<District>>,
    /// The district across the bridge that leads to the root; the root's is itself.
    pub parent: List<District, District>,
    /// What must be true to cross that bridge towards the root, and away from it.
    pub tolls: List<District, [Vec<Literal>; 2]>,
    distances: List<RoomId, List<RoomId, u32>>,
}

impl Bridges {
    pub fn new(model: &Model, root: RoomId) -> Self {
        let mut arcs = model.rooms.map(|_, _| Vec::new());
        for (from, exit) in model.exits() {
            let door = exit.door.map(|door: ObjectId| (Test::AtLeast(door.cell(), LOCKED), false));
            arcs[from].push((exit.to, exit.when.all.iter().copied().chain(door).collect_vec()));
        }
        let mut anywhere = model.rooms.map(|_, _| false);
        for rule in model.rules.iter() {
            for to in rule.effects.iter().filter_map(|it| if let Effect::Go(to) = it { Some(*to) } else { None }) {
                // A rule that runs each turn may carry the player on from wherever the move has led, in the same turn.
                match rule.when.room() {
                    _ if rule.triggers.is_empty() => return Self::featureless(model, root),
                    Some(from) => arcs[from].push((to, Vec::new())),
                    None if std::mem::replace(&mut anywhere[to], true) => {}
                    None if model.rooms.len() > MAX_TABULATED_ROOMS => return Self::featureless(model, root),
                    None => model.rooms.ids().for_each(|from| arcs[from].push((to, Vec::new()))),
                }
            }
        }
        let onward = arcs.map(|_, arcs| arcs.iter().map(|arc| arc.0).collect_vec());
        let mut neighbours = onward.clone();
        onward.entries().for_each(|(from, rooms)| rooms.iter().for_each(|&to| neighbours[to].push(from)));
        let (depth, above) = breadth_first(&neighbours, root);

        // An edge outside the spanning tree closes a cycle, whose rooms all join the district of the highest.
        let mut joined = model.rooms.map(|room, _| room);
        let find = |joined: &mut List<RoomId, RoomId>, mut room: RoomId| {
            while joined[room] != room {
                joined[room] = joined[joined[room]];
                room = joined[room];
            }
            room
        };
        for (a, rooms) in onward.entries().filter(|&(room, _)| depth[room] < FAR) {
            for &b in rooms.iter().filter(|&&b| above[a] != b && above[b] != a) {
                while let (a, b) = (find(&mut joined, a), find(&mut joined, b))
                    && a != b
                {
                    let lower = if depth[a] > depth[b] { a } else { b };
                    joined[lower] = above[lower];
                }
            }
        }
        let toll = |from: RoomId, to| {
            arcs[from].iter().filter(|arc| arc.0 == to).exactly_one().map_or(Vec::new(), |arc| arc.1.clone())
        };
        let tabulated = model.rooms.ids().filter(|_| model.rooms.len() <= MAX_TABULATED_ROOMS);
        Self {
            district: depth.map(|room, &depth| (depth < FAR).then(|| find(&mut joined, room))),
            parent: above.map(|_, &room| find(&mut joined, room)),
            tolls: above.map(|room, &above| [toll(room, above), toll(above, room)]),
            distances: tabulated.map(|room| breadth_first(&onward, room).0).collect(),
        }
    }

    /// One district, and no distances.
    fn featureless(model: &Model, root: RoomId) -> Self {
        Self {
            district: model.rooms.map(|_, _| Some(root)),
            parent: model.rooms.map(|_, _| root),
            tolls: model.rooms.map(|_, _| Default::default()),
            distances: List::default(),
        }
    }

    /// A lower bound on the moves from one room to another.
    pub fn distance(&self, from: RoomId, to: RoomId) -> u32 {
        self.distances.get(from.index()).map_or(0, |row| row[to])
    }
}

/// Each room's distance from the root, and the room before it.
fn breadth_first(next: &List<RoomId, Vec<RoomId>>, root: RoomId) -> (List<RoomId, u32>, List<RoomId, RoomId>) {
    let (mut depth, mut above) = (next.map(|_, _| FAR), next.map(|room, _| room));
    depth[root] = 0;
    let mut queue = VecDeque::from([root]);
    while let Some(room) = queue.pop_front() {
        for &to in &next[room] {
            if depth[to] == FAR {
                (depth[to], above[to]) = (depth[room] + 1, room);
                queue.push_back(to);
            }
        }
    }
    (depth, above)
}
