//! Forbids tours that leave a node out. The successors are known to be in range, and the engine keeps them different.
//!
//! There are two rules, and a filter for each. A path of fixed edges may not return to its head before it has visited
//! every node; with all successors fixed, that is the constraint. And the graph of the edges that are left must be
//! strongly connected, which costs far more to check, and only finds a failure sooner.
//!
//! Source: Francis and Stuckey, *Explaining circuit propagation* (2014), whose names for the rules are *scc* and
//! *prevent*.

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::engine::filters::graph::Graph;
use crate::model::rule::Successors;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::IntVar;

/// The most missing edges that a failure names one by one.
const LISTED_CUT: usize = 1 << 14;

/// Keeps each path of fixed edges from closing on itself early.
pub(crate) struct Subtours {
    successors: Successors,
    /// By node: where its edge leads, if that is fixed.
    next: Vec<Option<u32>>,
    is_entered: Vec<bool>,
    is_visited: Vec<bool>,
}

impl Subtours {
    pub fn new(successors: Successors) -> Self {
        let nodes = successors.vars.len();
        Self { successors, next: vec![None; nodes], is_entered: vec![false; nodes], is_visited: vec![false; nodes] }
    }

    /// Follows fixed edges from `head`, as far as they lead to new nodes, and forbids the edge back.
    fn keep_open(&mut self, head: usize, store: &mut Store) -> Result<(), Conflict> {
        let Self { successors: Successors { vars, first }, next, is_visited, .. } = self;
        let path = || std::iter::successors(Some(head), |&node| next[node].map(|node| node as usize));
        let unvisited = path().take_while(|&node| !std::mem::replace(&mut is_visited[node], true));
        match unvisited.enumerate().last() {
            Some((edges, tail)) if edges + 1 < vars.len() => {
                store.enforce_because(vars[tail].is_not(*first + head as i64), |why| {
                    path().take(edges).for_each(|node| why.add_bounds(vars[node]));
                })
            }
            _ => Ok(()),
        }
    }
}

impl Filter for Subtours {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.successors.vars.iter().for_each(|&var| to(var, Event::Fixed));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        let Successors { vars, first } = &self.successors;
        self.is_entered.fill(false);
        self.is_visited.fill(false);
        for (next, &var) in self.next.iter_mut().zip(vars) {
            *next = store.value(var).map(|value| (value - first) as u32);
            next.iter().for_each(|&node| self.is_entered[node as usize] = true);
        }
        // Once the paths have been followed from their heads, the nodes that are left lie on cycles.
        for is_entered in [false, true] {
            for head in 0..self.next.len() {
                if self.is_entered[head] == is_entered && !self.is_visited[head] {
                    self.keep_open(head, store)?;
                }
            }
        }
        Ok(Status::Unsettled)
    }

    fn cost(&self) -> usize {
        2 + self.next.len() / 4
    }
}

/// Fails if some nodes can no longer reach the rest.
pub(crate) struct Connectivity {
    successors: Successors,
    graph: Graph,
}

impl Connectivity {
    pub fn new(successors: Successors) -> Self {
        Self { successors, graph: Graph::default() }
    }

    /// Rebuilds the graph, and fails if some of its nodes have no edge to the rest.
    fn check_connected(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let Successors { vars, first } = &self.successors;
        let name = |node: usize| first + node as i64;
        self.graph.reset(vars.iter().map(|&var| store.size(var)).sum(), store)?;
        for (node, &var) in vars.iter().enumerate() {
            self.graph.add_node(store.values(var).map(|value| (value - first) as usize));
            store.pace(self.graph.successors(node).len())?;
        }
        if self.graph.find_components(store)? > 1 {
            // No edge leaves component 0.
            let (trap, rest): (Vec<_>, Vec<_>) = (0..vars.len()).partition(|&node| self.graph.component[node] == 0);
            return Err(store.fail_because(|why| {
                for from in trap.iter().map(|&node| vars[node]) {
                    if trap.len().saturating_mul(rest.len()) <= LISTED_CUT {
                        why.extend(rest.iter().map(|&to| from.is_not(name(to))));
                    } else {
                        why.add_domain(from);
                    }
                }
            }));
        }
        Ok(())
    }
}

impl Filter for Connectivity {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.successors.vars.iter().for_each(|&var| to(var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        self.check_connected(store)?;
        Ok(Status::Settled)
    }

    fn cost(&self) -> usize {
        32 + self.successors.vars.len().saturating_pow(2) / 16
    }
}
