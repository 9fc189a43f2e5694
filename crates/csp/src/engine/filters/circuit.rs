//! Forbids tours that leave a node out. The successors are known to be in range, and the engine keeps them different.
//!
//! There are two rules. The graph of the edges that are left must be strongly connected, and a path of fixed edges may
//! not return to its head before it has visited every node. With all successors fixed, the first rule is the
//! constraint.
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

pub(crate) struct Circuit {
    successors: Successors,
    graph: Graph,
}

impl Circuit {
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

    /// Keeps each path of fixed edges in the graph from closing on itself early.
    fn prevent_subtours(&self, store: &mut Store) -> Result<(), Conflict> {
        let Successors { vars, first } = &self.successors;
        let name = |node: usize| first + node as i64;
        let next = |node: usize| <[u32; 1]>::try_from(self.graph.successors(node)).ok().map(|[next]| next as usize);
        let mut is_entered = vec![false; vars.len()];
        (0..vars.len()).filter_map(next).for_each(|node| is_entered[node] = true);
        for head in (0..vars.len()).filter(|&node| !is_entered[node]) {
            let path = || std::iter::successors(Some(head), |&node| next(node)).take(vars.len());
            let (edges, tail) = path().enumerate().last().unwrap_or((0, head));
            if edges + 1 < vars.len() {
                store.enforce_because(vars[tail].is_not(name(head)), |why| {
                    path().take(edges).for_each(|node| why.add_bounds(vars[node]));
                })?;
            }
        }
        Ok(())
    }
}

impl Filter for Circuit {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.successors.vars.iter().for_each(|&var| to(var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        self.check_connected(store)?;
        self.prevent_subtours(store)?;
        Ok(Status::Unsettled)
    }

    fn cost(&self) -> usize {
        32 + self.successors.vars.len().saturating_pow(2) / 16
    }
}
