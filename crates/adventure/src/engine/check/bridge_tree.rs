//! The map as its bridge tree.
//!
//! With the direction of exits ignored, a *bridge* is a passage without which the map falls in two. The bridges cut the
//! map into its 2-edge-connected *components*, and join those in a tree. Every way from one side of a bridge to the
//! other crosses it, which is what the lower bound counts on.

use crate::model::ids::{Id, List, RoomId};
use crate::model::logic::{Effect, LOCKED, Literal, PLAYER, Test};
use crate::model::world::Model;
use itertools::Itertools;
use std::collections::VecDeque;

/// Distances are tabulated for maps of up to this many rooms.
pub(super) const MAX_TABULATED_ROOMS: usize = 500;
/// Stands for infinity. A few of them can be added without overflow.
pub(super) const FAR: u32 = 1 << 20;

/// A 2-edge-connected component, named by its room that is nearest to the root.
pub(super) type Component = RoomId;

/// What must be true to cross the bridge between a component and its parent.
#[derive(Default)]
pub(super) struct Preconditions {
    pub to_parent: Vec<Literal>,
    pub from_parent: Vec<Literal>,
}

pub(super) struct BridgeTree {
    /// `None` for a room that is not connected to the root.
    pub component: List<RoomId, Option<Component>>,
    /// The component across the bridge that leads to the root; the root's is itself.
    pub parent: List<Component, Component>,
    pub preconditions: List<Component, Preconditions>,
    distances: List<RoomId, List<RoomId, u32>>,
}

/// A way for the player to get to another room in one move.
struct Edge {
    to: RoomId,
    needs: Vec<Literal>,
}

impl BridgeTree {
    pub fn new(model: &Model, root: RoomId) -> Self {
        let Some(edges) = edges(model) else { return Self::featureless(model, root) };
        let onward = edges.map(|_, edges| edges.iter().map(|edge| edge.to).collect_vec());
        let mut neighbours = onward.clone();
        for (from, rooms) in onward.entries() {
            rooms.iter().for_each(|&to| neighbours[to].push(from));
        }
        let tree = SpanningTree::new(&neighbours, root);
        let mut components = contract_cycles(&onward, &tree);
        // Of several ways across, the player may take any, so then nothing is sure to be needed.
        let needs = |from: RoomId, to: RoomId| {
            edges[from].iter().filter(|edge| edge.to == to).exactly_one().map_or(Vec::new(), |edge| edge.needs.clone())
        };
        let tabulated = model.rooms.ids().filter(|_| model.rooms.len() <= MAX_TABULATED_ROOMS);
        Self {
            component: tree.depth.map(|room, &depth| (depth < FAR).then(|| components.find(room))),
            parent: tree.above.map(|_, &room| components.find(room)),
            preconditions: tree
                .above
                .map(|room, &above| Preconditions { to_parent: needs(room, above), from_parent: needs(above, room) }),
            distances: tabulated.map(|room| SpanningTree::new(&onward, room).depth).collect(),
        }
    }

    /// One component, and no distances.
    fn featureless(model: &Model, root: RoomId) -> Self {
        Self {
            component: model.rooms.map(|_, _| Some(root)),
            parent: model.rooms.map(|_, _| root),
            preconditions: model.rooms.map(|_, _| Preconditions::default()),
            distances: List::default(),
        }
    }

    /// A lower bound on the moves from one room to another.
    pub fn distance(&self, from: RoomId, to: RoomId) -> u32 {
        self.distances.get(from.index()).map_or(0, |row| row[to])
    }
}

/// The exits, and the rules that move the player; `None` if those cannot be told as edges, or would be too many.
fn edges(model: &Model) -> Option<List<RoomId, Vec<Edge>>> {
    let mut edges: List<RoomId, Vec<Edge>> = model.rooms.map(|_, _| Vec::new());
    for (from, exit) in model.exits() {
        let unlocked = exit.door.map(|door| (Test::AtLeast(door.cell(), LOCKED), false));
        edges[from].push(Edge { to: exit.to, needs: exit.when.all.iter().copied().chain(unlocked).collect() });
    }
    let mut is_reached_from_anywhere = model.rooms.map(|_, _| false);
    if model.effects().any(|effect| matches!(effect, Effect::Exchange(a, b) if a == PLAYER || b == PLAYER)) {
        return None;
    }
    for (id, rule) in model.rules.entries() {
        for to in rule.effects().filter_map(|effect| effect.destination()) {
            let teleport = || Edge { to, needs: Vec::new() };
            match rule.when.room() {
                // A rule that is no move itself may carry the player on from wherever the move has led, in the same turn.
                _ if !model.answers_in_place(id) => return None,
                Some(from) => edges[from].push(teleport()),
                None if is_reached_from_anywhere[to] => {}
                None if model.rooms.len() > MAX_TABULATED_ROOMS => return None,
                None => {
                    is_reached_from_anywhere[to] = true;
                    model.rooms.ids().for_each(|from| edges[from].push(teleport()));
                }
            }
        }
    }
    Some(edges)
}

/// A breadth-first tree.
struct SpanningTree {
    /// Each room's distance from the root, or [`FAR`].
    depth: List<RoomId, u32>,
    /// The room before each; the room itself if there is none.
    above: List<RoomId, RoomId>,
}

impl SpanningTree {
    fn new(next: &List<RoomId, Vec<RoomId>>, root: RoomId) -> Self {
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
        Self { depth, above }
    }
}

/// Union-find with path halving. Each set is named by its highest room in the spanning tree.
struct DisjointSets(List<RoomId, RoomId>);

impl DisjointSets {
    fn find(&mut self, mut room: RoomId) -> Component {
        let Self(links) = self;
        while links[room] != room {
            let grandparent = links[links[room]];
            links[room] = grandparent;
            room = grandparent;
        }
        room
    }
}

/// An edge outside the spanning tree closes a cycle, whose rooms all join the component of the highest. The tree's
/// edges that are on no such cycle are the bridges.
fn contract_cycles(onward: &List<RoomId, Vec<RoomId>>, tree: &SpanningTree) -> DisjointSets {
    let SpanningTree { depth, above } = tree;
    let mut sets = DisjointSets(onward.map(|room, _| room));
    for (from, rooms) in onward.entries().filter(|&(room, _)| depth[room] < FAR) {
        for &to in rooms.iter().filter(|&&to| above[from] != to && above[to] != from) {
            while let (a, b) = (sets.find(from), sets.find(to))
                && a != b
            {
                let lower = if depth[a] > depth[b] { a } else { b };
                sets.0[lower] = above[lower];
            }
        }
    }
    sets
}
