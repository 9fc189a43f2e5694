//! A directed graph that filters rebuild on each run without allocating.
//!
//! Its strongly connected components are found without recursion, since a path may be as long as the model. Components
//! are numbered as they are completed, so no edge leaves component 0.
//!
//! Source: Tarjan, *Depth-first search and linear graph algorithms* (1972).

use crate::model::store::trail::{Conflict, Store};

const UNSEEN: u32 = u32::MAX;
/// The elementary steps of visiting a node, beside those for its edges.
const STEPS_PER_NODE: usize = 4;

#[derive(Default)]
pub(super) struct Graph {
    /// Where each node's successors end.
    ends: Vec<u32>,
    successors: Vec<u32>,
    /// By node, after [`Graph::find_components`]. An edge never leads to a higher component.
    pub component: Vec<u32>,
    order: Vec<u32>,
    low: Vec<u32>,
    unplaced: Vec<u32>,
    /// Nodes being explored, each with the number of successors that it has tried.
    path: Vec<(u32, u32)>,
}

impl Graph {
    /// Empties the graph, and makes room for `edges`.
    pub fn reset(&mut self, edges: u64, store: &mut Store) -> Result<(), Conflict> {
        self.ends.clear();
        self.successors.clear();
        let room = self.successors.capacity();
        if edges > room as u64 {
            // Edges are numbered in 32 bits, so more than that many never fit.
            let edges = u32::try_from(edges).map_or(usize::MAX, |edges| edges as usize);
            store.hold((edges - room).saturating_mul(size_of::<u32>()))?;
            self.successors = Vec::new();
            self.successors.reserve_exact(edges);
        }
        Ok(())
    }

    pub fn add_node(&mut self, successors: impl IntoIterator<Item = usize>) {
        self.successors.extend(successors.into_iter().map(|node| node as u32));
        self.ends.push(self.successors.len() as u32);
    }

    pub fn successors(&self, node: usize) -> &[u32] {
        let start = node.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.successors[start as usize..self.ends[node] as usize]
    }

    /// Which nodes can be reached from `start`, itself included.
    pub fn reachable(&self, start: usize) -> Vec<bool> {
        let mut reached = vec![false; self.ends.len()];
        let mut pending = vec![start as u32];
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut reached[node as usize], true) {
                pending.extend(self.successors(node as usize));
            }
        }
        reached
    }

    /// Numbers the strongly connected components by Tarjan's method, and returns how many there are.
    pub fn find_components(&mut self, store: &mut Store) -> Result<usize, Conflict> {
        let nodes = self.ends.len();
        for table in [&mut self.component, &mut self.order, &mut self.low] {
            table.clear();
            table.resize(nodes, UNSEEN);
        }
        let (mut visited, mut components) = (0, 0);
        for root in 0..nodes {
            if self.order[root] == UNSEEN {
                self.path.push((root as u32, 0));
            }
            while let Some((node, tried)) = self.path.pop() {
                let at = node as usize;
                if self.order[at] == UNSEEN {
                    (self.order[at], self.low[at]) = (visited, visited);
                    visited += 1;
                    store.pace(STEPS_PER_NODE + self.successors(at).len())?;
                    self.unplaced.push(node);
                }
                if let Some((tried, next)) = self.explore(at, tried) {
                    self.path.extend([(node, tried), (next, 0)]);
                } else if self.low[at] == self.order[at] {
                    while let Some(member) = self.unplaced.pop() {
                        self.component[member as usize] = components;
                        if member == node {
                            break;
                        }
                    }
                    components += 1;
                }
            }
        }
        Ok(components as usize)
    }

    /// Takes in the successors that have been seen, up to the first that has not.
    fn explore(&mut self, node: usize, tried: u32) -> Option<(u32, u32)> {
        let mut low = self.low[node];
        let mut successors = (tried..).zip(self.successors(node)[tried as usize..].iter().copied());
        let unseen = successors.find(|&(_, next)| {
            if self.component[next as usize] == UNSEEN {
                low = low.min(self.low[next as usize]);
            }
            self.order[next as usize] == UNSEEN
        });
        self.low[node] = low;
        unseen
    }
}
