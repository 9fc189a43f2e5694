//! An AND/OR graph, and the cheapest way to reach each of its nodes.
//!
//! A node is reached once enough of its inputs are. Its cost is their sum, plus one if it is an action: the additive
//! heuristic (Bonet and Geffner, "Planning as heuristic search", 2001). Nodes are settled in order of cost, as in
//! Dijkstra's algorithm. Walking back from a goal then gives a relaxed plan (Hoffmann and Nebel, "The FF planning
//! system", 2001).

use fixedbitset::FixedBitSet;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Node(u32);

impl Node {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Greater costs count as this one.
const MAX_COST: u32 = 4095;
const UNSETTLED: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Edge {
    from: Node,
    to: Node,
    weight: i32,
}

/// A node's part in one exploration.
#[derive(Clone, Copy)]
struct Slot {
    /// The weight of inputs that it still waits for. It is reached at zero or below.
    missing: i32,
    cost: u32,
    /// The input that completed it, or itself if it holds from the start.
    via: Node,
    /// How many nodes were settled before it.
    rank: u32,
}

/// A graph that is being built.
pub(super) struct Draft {
    slots: Vec<Slot>,
    edges: Vec<Edge>,
}

impl Draft {
    pub fn new() -> Self {
        let mut draft = Self { slots: Vec::new(), edges: Vec::new() };
        [Node::FALSE, Node::TRUE].iter().for_each(|_| _ = draft.open());
        draft
    }

    /// The memory of the draft and of the graph made from it, with room for their tables to double.
    pub fn bytes(&self) -> usize {
        self.slots.len() * 128 + self.edges.len() * 64
    }

    fn push(&mut self, missing: i32, cost: u32) -> Node {
        let node = Node(self.slots.len() as u32);
        self.slots.push(Slot { missing, cost, via: node, rank: UNSETTLED });
        node
    }

    /// A node that any one input reaches. They are [linked](Self::link) to it later.
    pub fn open(&mut self) -> Node {
        self.push(1, 0)
    }

    pub fn link(&mut self, from: Node, to: Node) {
        if from != Node::FALSE {
            self.edges.push(Edge { from, to, weight: 1 });
        }
    }

    pub fn any(&mut self, mut inputs: Vec<Node>) -> Node {
        inputs.retain(|&input| input != Node::FALSE);
        match inputs[..] {
            [] => Node::FALSE,
            [only] => only,
            _ if inputs.contains(&Node::TRUE) => Node::TRUE,
            _ => self.threshold(1, inputs.into_iter().map(|input| (input, 1))),
        }
    }

    pub fn all(&mut self, mut inputs: Vec<Node>) -> Node {
        inputs.retain(|&input| input != Node::TRUE);
        inputs.sort_unstable();
        inputs.dedup();
        match inputs[..] {
            [] => Node::TRUE,
            [only] | [only @ Node::FALSE, ..] => only,
            _ => self.threshold(inputs.len() as i32, inputs.into_iter().map(|input| (input, 1))),
        }
    }

    /// A node that is reached once its reached inputs weigh as much as `need`.
    pub fn threshold(&mut self, need: i32, inputs: impl Iterator<Item = (Node, i32)>) -> Node {
        let to = self.push(need, 0);
        self.edges.extend(inputs.map(|(from, weight)| Edge { from, to, weight }));
        to
    }

    /// A node that costs one move more than its precondition.
    pub fn action(&mut self, precondition: Node) -> Node {
        if precondition == Node::FALSE {
            return Node::FALSE;
        }
        let action = self.push(1, 1);
        self.link(precondition, action);
        action
    }

    pub fn finish(self) -> Graph {
        let count = self.slots.len();
        Graph {
            outputs: Adjacency::new(count, self.edges.iter().map(|edge| (edge.from, (edge.to, edge.weight)))),
            inputs: Adjacency::new(count, self.edges.iter().map(|edge| (edge.to, edge.from))),
            slots: self.slots.clone(),
            blank: self.slots,
            buckets: Vec::new(),
            settled: 0,
            passing: Vec::new(),
            last_passing: vec![0; count],
            plan: FixedBitSet::with_capacity(count),
            stack: Vec::new(),
        }
    }
}

/// A list for each node, end to end.
#[derive(Clone)]
struct Adjacency<T> {
    starts: Vec<u32>,
    entries: Vec<T>,
}

impl<T> Adjacency<T> {
    fn new(count: usize, entries: impl Iterator<Item = (Node, T)>) -> Self {
        let mut entries: Vec<_> = entries.collect();
        entries.sort_by_key(|&(node, _)| node);
        let starts =
            (0..=count).map(|index| entries.partition_point(|(node, _)| node.index() < index) as u32).collect();
        Self { starts, entries: entries.into_iter().map(|(_, entry)| entry).collect() }
    }

    fn of(&self, node: Node) -> &[T] {
        &self.entries[self.starts[node.index()] as usize..self.starts[node.index() + 1] as usize]
    }
}

/// An edge that holds for one exploration only.
#[derive(Clone)]
struct Passing {
    from: Node,
    to: Node,
    /// One more than the position of the previous such edge from the same node, or 0.
    previous: u32,
}

#[derive(Clone)]
pub(super) struct Graph {
    outputs: Adjacency<(Node, i32)>,
    inputs: Adjacency<Node>,
    /// The slots before any exploration.
    blank: Vec<Slot>,
    slots: Vec<Slot>,
    /// The nodes that are reached and not yet settled, by cost.
    buckets: Vec<Vec<Node>>,
    settled: u32,
    passing: Vec<Passing>,
    last_passing: Vec<u32>,
    plan: FixedBitSet,
    stack: Vec<Node>,
}

impl Graph {
    pub fn size(&self) -> usize {
        self.blank.len() + self.outputs.entries.len()
    }

    /// The nodes from which any of these can be reached, by the lasting edges.
    pub fn ancestors(&self, mut pending: Vec<Node>, found: &mut FixedBitSet) {
        found.grow(self.blank.len());
        while let Some(node) = pending.pop() {
            if !found.put(node.index()) {
                pending.extend(self.inputs.of(node));
            }
        }
    }

    /// Drops the edges into all other nodes, which are then never reached.
    pub fn keep_only(&mut self, kept: &FixedBitSet) {
        let nodes = (0..self.blank.len() as u32).map(Node);
        let edges = nodes.flat_map(|from| self.outputs.of(from).iter().map(move |&edge| (from, edge)));
        self.outputs = Adjacency::new(self.blank.len(), edges.filter(|(_, (to, _))| kept.contains(to.index())));
    }

    /// Begins an exploration in which only what is always true holds.
    pub fn reset(&mut self) {
        self.slots.copy_from_slice(&self.blank);
        self.settled = 0;
        self.buckets.iter_mut().for_each(Vec::clear);
        self.passing.drain(..).for_each(|edge| self.last_passing[edge.from.index()] = 0);
        self.assume(Node::TRUE);
    }

    /// Takes an open node to hold from the start.
    pub fn assume(&mut self, node: Node) {
        offer(&mut self.slots, &mut self.buckets, Edge { from: node, to: node, weight: 1 }, 0);
    }

    /// Keeps a node from being reached, unless it is assumed.
    pub fn forbid(&mut self, node: Node) {
        let slot = &mut self.slots[node.index()];
        if slot.missing > 0 {
            slot.missing = i32::MAX;
        }
    }

    /// Links a node to an open one, for this exploration.
    pub fn link(&mut self, from: Node, to: Node) {
        let previous = std::mem::replace(&mut self.last_passing[from.index()], self.passing.len() as u32 + 1);
        self.passing.push(Passing { from, to, previous });
    }

    /// Settles nodes until `goal` is settled, or none is left. It can then go on to another goal.
    pub fn explore(&mut self, goal: Node) {
        let mut cost = 0;
        while !self.is_reached(goal)
            && let Some(bucket) = self.buckets.get_mut(cost as usize)
        {
            let Some(from) = bucket.pop() else {
                cost += 1;
                continue;
            };
            self.slots[from.index()].rank = self.settled;
            self.settled += 1;
            for &(to, weight) in self.outputs.of(from) {
                offer(&mut self.slots, &mut self.buckets, Edge { from, to, weight }, cost);
            }
            let mut position = self.last_passing[from.index()];
            while let Some(edge) = position.checked_sub(1).map(|index| &self.passing[index as usize]) {
                offer(&mut self.slots, &mut self.buckets, Edge { from, to: edge.to, weight: 1 }, cost);
                position = edge.previous;
            }
        }
    }

    pub fn is_reached(&self, node: Node) -> bool {
        self.slots[node.index()].rank != UNSETTLED
    }

    /// Marks the nodes by which a goal was reached, and counts the actions among them.
    pub fn extract_plan(&mut self, goal: Node) -> u32 {
        self.plan.clear();
        self.stack.push(goal);
        let mut actions = 0;
        while let Some(node) = self.stack.pop() {
            if self.plan.put(node.index()) {
                continue;
            }
            let (blank, slot) = (self.blank[node.index()], self.slots[node.index()]);
            actions += blank.cost;
            if blank.missing == 1 {
                self.stack.push(slot.via);
            } else {
                let last = self.slots[slot.via.index()].rank;
                self.stack.extend(self.inputs.of(node).iter().filter(|input| self.slots[input.index()].rank <= last));
            }
        }
        actions
    }

    pub fn is_in_plan(&self, node: Node) -> bool {
        self.plan.contains(node.index())
    }
}

/// Tells a node that an input of this cost is settled.
#[inline]
fn offer(slots: &mut [Slot], buckets: &mut Vec<Vec<Node>>, Edge { from, to, weight }: Edge, cost: u32) {
    let slot = &mut slots[to.index()];
    if slot.missing > 0 {
        slot.missing -= weight;
        slot.cost = (slot.cost + cost).min(MAX_COST);
        if slot.missing <= 0 {
            slot.via = from;
            if buckets.len() <= slot.cost as usize {
                buckets.resize_with(slot.cost as usize + 1, Vec::new);
            }
            buckets[slot.cost as usize].push(to);
        }
    }
}
