//! Allows one tour at most, beside the nodes that are their own successors. The successors are known to be in range,
//! and the engine keeps them different.
//!
//! A node that can no longer follow itself is *visited*, and both rules need such a node as evidence. A path of fixed
//! arcs may not close while a visited node is off it. And where no arc leaves a set of nodes, the tour lies wholly
//! inside the set or wholly outside, so a visited node on one side has all of the other side skipped. With all
//! successors fixed, the second rule is the constraint.
//!
//! Source: Francis and Stuckey, *Explaining circuit propagation* (2014).

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::engine::filters::graph::Graph;
use crate::engine::filters::paths::Paths;
use crate::model::rule::Successors;
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::{IntVar, Literal};

/// The most missing arcs that a reason names one by one.
const LISTED_CUT: usize = 1 << 14;
/// A search of the graph may stack every arc, in a table that doubles.
const PASSING_BYTES_PER_ARC: usize = 3 * size_of::<u32>();

pub(crate) struct Subcircuit {
    successors: Successors,
    /// Ascending.
    visited: Vec<usize>,
    paths: Paths,
    graph: Graph,
}

impl Subcircuit {
    pub fn new(successors: Successors) -> Self {
        Self { successors, visited: Vec::new(), paths: Paths::default(), graph: Graph::default() }
    }

    fn arc(&self, from: usize, to: usize) -> Literal {
        self.successors.vars[from].is(self.successors.first + to as i64)
    }

    fn skipped(&self, node: usize) -> Literal {
        self.arc(node, node)
    }

    /// Names one visited node that `qualifies`. One that is visited in every solution makes the shortest clause.
    fn blame_visit(&self, qualifies: impl Fn(usize) -> bool, why: &mut Explanation<'_>) {
        let root = why.root();
        let evidence = self.visited.iter().filter(|&&node| qualifies(node)).map(|&node| !self.skipped(node));
        why.extend(evidence.min_by_key(|&literal| !root.is_true(literal)));
    }

    /// Names what keeps every arc from leaving the nodes that are `inside`.
    fn blame_cut(&self, inside: &[bool], why: &mut Explanation<'_>) {
        let (trap, rest): (Vec<usize>, Vec<usize>) = (0..inside.len()).partition(|&node| inside[node]);
        let is_listed = trap.len().saturating_mul(rest.len()) <= LISTED_CUT;
        for from in trap {
            let var = self.successors.vars[from];
            if is_listed && why.min(var) < why.max(var) {
                why.extend(rest.iter().map(|&to| !self.arc(from, to)));
            } else {
                why.add_domain(var);
            }
        }
    }

    /// Keeps each path of fixed arcs from closing while a visited node is off it.
    fn prevent_subtours(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Successors { vars, first } = &self.successors;
        let next = |node: usize| store.value(vars[node]).map(|value| (value - first) as usize).filter(|&to| to != node);
        self.paths.find(vars.len(), next);
        for path in self.paths.iter() {
            let is_off_path = |node: usize| !self.paths.is_on(path, node);
            let closing = self.arc(path.tail, path.head);
            if !store.is_false(closing) && self.visited.iter().copied().any(is_off_path) {
                store.pace(vars.len())?;
                store.enforce_because(!closing, |why| {
                    path.before_tail.iter().for_each(|&node| why.add_bounds(vars[node]));
                    self.blame_visit(is_off_path, why);
                })?;
            }
        }
        Ok(())
    }

    /// Rebuilds the graph with its components, and returns the number of its arcs.
    fn build_graph(&mut self, store: &mut Store) -> Result<usize, Conflict> {
        let Successors { vars, first } = &self.successors;
        let arcs: u64 = vars.iter().map(|&var| store.size(var)).sum();
        self.graph.reset(arcs, store)?;
        for (node, &var) in vars.iter().enumerate() {
            self.graph.add_node(store.values(var).map(|value| (value - first) as usize));
            store.pace(self.graph.successors(node).len())?;
        }
        self.graph.find_components(store)?;
        Ok(arcs as usize)
    }

    /// Skips the nodes that are not strongly connected with the visited node `anchor`.
    fn skip_disconnected(&mut self, anchor: usize, store: &mut Store) -> Result<(), Conflict> {
        let arcs = self.build_graph(store)?;
        let count = self.successors.vars.len();
        for node in 0..count {
            if self.graph.component[node] == self.graph.component[anchor] || store.is_true(self.skipped(node)) {
                continue;
            }
            store.make_room(arcs.saturating_mul(PASSING_BYTES_PER_ARC))?;
            store.pace(2 * arcs)?;
            // One of the two cannot reach the other, so what it does reach is a set that no arc leaves.
            let from_anchor = self.graph.reachable(anchor);
            let inside = if from_anchor[node] { self.graph.reachable(node) } else { from_anchor };
            let is_cut_off = |other: usize| inside[other] == inside[node];
            let skips = (0..count).filter(|&other| is_cut_off(other)).map(|other| self.skipped(other));
            store.enforce_all_because(skips, |why| {
                self.blame_visit(|other| !is_cut_off(other), why);
                self.blame_cut(&inside, why);
            })?;
        }
        Ok(())
    }
}

impl Filter for Subcircuit {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.successors.vars.iter().for_each(|&var| to(var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        self.visited.clear();
        for node in 0..self.successors.vars.len() {
            if store.is_false(self.skipped(node)) {
                self.visited.push(node);
            }
        }
        if let Some(&anchor) = self.visited.first() {
            self.prevent_subtours(store)?;
            self.skip_disconnected(anchor, store)?;
        }
        Ok(Status::Unsettled)
    }

    fn cost(&self) -> usize {
        32 + self.successors.vars.len().saturating_pow(2) / 16
    }
}
