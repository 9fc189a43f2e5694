//! Maximum flows and minimum cuts.
//!
//! Each phase ranks the nodes by their distance from the source, and fills every shortest path. Once the sink is out of
//! reach, the nodes that have a rank are the source's side of a minimum cut.
//!
//! Source: Dinic, *Algorithm for solution of a problem of maximum flow in networks with power estimation* (1970).

use crate::engine::presolve::effort::Effort;
use search_support::StopReason;

const UNREACHED: usize = usize::MAX;

/// An edge and its reverse are neighbours in the list, and differ in the lowest bit of their index.
struct Edge {
    to: usize,
    capacity: i64,
    residual: i64,
}

pub(crate) struct Network {
    edges: Vec<Edge>,
    /// By node.
    leaving: Vec<Vec<usize>>,
    ranks: Vec<usize>,
}

impl Network {
    pub fn new(nodes: usize) -> Self {
        Self { edges: Vec::new(), leaving: vec![Vec::new(); nodes], ranks: vec![UNREACHED; nodes] }
    }

    pub fn connect(&mut self, from: usize, to: usize, capacity: i64) {
        for (from, to, capacity) in [(from, to, capacity), (to, from, 0)] {
            self.leaving[from].push(self.edges.len());
            self.edges.push(Edge { to, capacity, residual: capacity });
        }
    }

    /// The source's side of a cut whose capacity is less than `wanted`, if there is one and the effort finds it.
    pub fn cut_below(
        &mut self,
        mut wanted: i64,
        source: usize,
        sink: usize,
        effort: &mut Effort<'_>,
    ) -> Result<Option<Vec<usize>>, StopReason> {
        self.edges.iter_mut().for_each(|edge| edge.residual = edge.capacity);
        while wanted > 0 && !effort.is_used_up() {
            effort.spend(2 * (self.edges.len() + self.ranks.len()))?;
            let reached = self.rank_from(source);
            if self.ranks[sink] == UNREACHED {
                return Ok(Some(reached));
            }
            wanted -= self.fill_shortest_paths(source, sink, effort)?;
        }
        Ok(None)
    }

    /// Returns the nodes that it reaches.
    fn rank_from(&mut self, source: usize) -> Vec<usize> {
        self.ranks.fill(UNREACHED);
        self.ranks[source] = 0;
        let (mut reached, mut done) = (vec![source], 0);
        while let Some(&node) = reached.get(done) {
            done += 1;
            for edge in self.leaving[node].iter().map(|&edge| &self.edges[edge]) {
                if edge.residual > 0 && self.ranks[edge.to] == UNREACHED {
                    self.ranks[edge.to] = self.ranks[node] + 1;
                    reached.push(edge.to);
                }
            }
        }
        reached
    }

    /// Returns the flow that it adds.
    fn fill_shortest_paths(&mut self, source: usize, sink: usize, effort: &mut Effort<'_>) -> Result<i64, StopReason> {
        // By node: how many of its edges are known to be of no more use.
        let mut spent = vec![0; self.ranks.len()];
        let mut path: Vec<usize> = Vec::new();
        let mut added = 0;
        loop {
            let node = path.last().map_or(source, |&edge| self.edges[edge].to);
            if node == sink {
                effort.spend(3 * path.len())?;
                added += self.augment(&path);
                path.clear();
            } else if let Some(&edge) = self.leaving[node].get(spent[node]) {
                let Edge { to, residual, .. } = self.edges[edge];
                if residual > 0 && self.ranks[to] == self.ranks[node] + 1 { path.push(edge) } else { spent[node] += 1 }
            } else if let Some(dead_end) = path.pop() {
                spent[self.edges[dead_end ^ 1].to] += 1;
            } else {
                return Ok(added);
            }
        }
    }

    fn augment(&mut self, path: &[usize]) -> i64 {
        let amount = path.iter().map(|&edge| self.edges[edge].residual).min().unwrap_or(0);
        for &edge in path {
            self.edges[edge].residual -= amount;
            self.edges[edge ^ 1].residual += amount;
        }
        amount
    }
}
