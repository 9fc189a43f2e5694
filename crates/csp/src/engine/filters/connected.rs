//! Keeps a graph's chosen edges in one component: edges out of reach are dropped, and needed bridges are chosen.
//!
//! A depth-first walk starts at a chosen edge, and follows every edge that is not dropped. An edge into a subtree is a
//! bridge if nothing in the subtree reaches back above it, and is needed if the subtree touches a chosen edge.
//!
//! Invariant: the nodes of a subtree are visited one after another, so a cut is a range of visiting times. Every reason
//! is such a cut: the dropped edges that cross it.
//!
//! Source of the low-point test: Tarjan, *Depth-first search and linear graph algorithms* (1972).

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::Store;
use crate::model::variable::{IntVar, Literal};
use itertools::Itertools;
use std::ops::Range;

const UNSEEN: usize = usize::MAX;

pub(crate) struct Connected {
    edges: Vec<Edge>,
    /// By node: the edges that touch it.
    touching: Vec<Vec<usize>>,
    /// By node, from the last depth-first walk. A subtree is a range of `order`.
    visits: Vec<Visit>,
}

#[derive(Clone, Copy)]
struct Edge {
    ends: [usize; 2],
    chosen: Literal,
}

#[derive(Clone, Copy)]
struct Visit {
    order: usize,
    /// The earliest node that its subtree reaches without the edge from its parent.
    low: usize,
    /// A chosen edge that touches its subtree.
    needed: Option<Literal>,
}

/// An edge that is the only way into a subtree with a chosen edge.
struct Bridge {
    edge: usize,
    subtree: Range<usize>,
    needed: Literal,
}

impl Connected {
    pub fn new(edges: &[(usize, usize, Literal)]) -> Self {
        let names = edges.iter().flat_map(|&(a, b, _)| [a, b]).sorted_unstable().dedup().collect_vec();
        let node = |name| names.partition_point(|&other| other < name);
        let edges = edges.iter().map(|&(a, b, chosen)| Edge { ends: [a, b].map(node), chosen }).collect_vec();
        let mut touching = vec![Vec::new(); names.len()];
        for (index, edge) in edges.iter().enumerate() {
            edge.ends.iter().dedup().for_each(|&end| touching[end].push(index));
        }
        Self { edges, touching, visits: Vec::new() }
    }

    /// Walks the edges that may be chosen.
    fn walk(&mut self, store: &Store, root: usize) -> Vec<Bridge> {
        self.visits.clear();
        self.visits.resize(self.touching.len(), Visit { order: UNSEEN, low: UNSEEN, needed: None });
        self.visits[root] = Visit { order: 0, low: 0, needed: None };
        let mut visited = 1;
        let mut bridges = Vec::new();
        let mut path = vec![(root, None, self.touching[root].iter())];
        while let Some((node, arrival, untried)) = path.last_mut() {
            let (node, arrival) = (*node, *arrival);
            if let Some(&index) = untried.next() {
                let Edge { ends, chosen } = self.edges[index];
                let other = ends[0] + ends[1] - node;
                if store.is_true(chosen) {
                    self.visits[node].needed = Some(chosen);
                }
                if Some(index) == arrival || store.is_false(chosen) {
                    continue;
                }
                if self.visits[other].order == UNSEEN {
                    self.visits[other] = Visit { order: visited, low: visited, needed: None };
                    visited += 1;
                    path.push((other, Some(index), self.touching[other].iter()));
                }
                self.visits[node].low = self.visits[node].low.min(self.visits[other].order);
                continue;
            }
            path.pop();
            if let Some((&(parent, ..), edge)) = path.last().zip(arrival) {
                let Visit { order, low, needed } = self.visits[node];
                let above = &mut self.visits[parent];
                (above.low, above.needed) = (above.low.min(low), above.needed.or(needed));
                bridges.extend(needed.filter(|_| low == order).map(|needed| Bridge {
                    edge,
                    subtree: order..visited,
                    needed,
                }));
            }
        }
        bridges
    }

    /// Names the dropped edges that have just one end among the nodes visited at these times.
    fn blame_cut(&self, times: Range<usize>, except: Option<usize>, why: &mut Explanation<'_>) {
        for (index, edge) in self.edges.iter().enumerate() {
            let [a, b] = edge.ends.map(|end| times.contains(&self.visits[end].order));
            if a != b && Some(index) != except {
                why.add(!edge.chosen);
            }
        }
    }
}

impl Filter for Connected {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.edges.iter().for_each(|edge| to(edge.chosen.var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let Some(&anchor) = self.edges.iter().find(|edge| store.is_true(edge.chosen)) else {
            return Ok(Status::Settled);
        };
        let bridges = self.walk(store, anchor.ends[0]);
        let out_of_reach =
            self.edges.iter().filter(|edge| edge.ends.iter().all(|&end| self.visits[end].order == UNSEEN));
        store.enforce_all_because(out_of_reach.map(|edge| !edge.chosen), |why| {
            why.add(anchor.chosen);
            self.blame_cut(0..UNSEEN, None, why);
        })?;
        for Bridge { edge, subtree, needed } in bridges {
            store.enforce_because(self.edges[edge].chosen, |why| {
                why.extend([anchor.chosen, needed]);
                self.blame_cut(subtree, Some(edge), why);
            })?;
        }
        Ok(Status::Unsettled)
    }

    fn cost(&self) -> usize {
        32 + self.edges.len()
    }
}
