//! All-different at domain strength, by matching variables to values.
//!
//! The constraint can hold only if every term can be matched to a value of its own. A Hall set is a set of terms with
//! only as many values as terms, which no other term may then take. The strongly connected components of the graph of
//! alternating paths show them all.
//!
//! Invariant: terms with at least as many values as there are open terms can always be matched, so they stay out of the
//! graph and are only pruned. That keeps the work independent of the size of domains.
//!
//! Source: Régin, *A filtering algorithm for constraints of difference in CSPs* (1994).

use crate::engine::filters::filter::{Event, Filter, Filtered, Status};
use crate::engine::filters::graph::Graph;
use crate::model::store::explanation::Explanation;
use crate::model::store::trail::{Conflict, Store};
use crate::model::variable::IntVar;
use rustc_hash::FxHashMap;

pub(crate) struct Matching {
    terms: Vec<(IntVar, i64)>,
    /// By term: its shifted value in the last matching, which is tried first in the next.
    matched: Vec<i64>,
    /// The terms in the graph, whose nodes are positions in this list.
    narrow: Vec<usize>,
    owners: FxHashMap<i64, usize>,
    graph: Graph,
}

impl Matching {
    pub fn new(terms: Vec<(IntVar, i64)>) -> Self {
        let matched = vec![0; terms.len()];
        Self { terms, matched, narrow: Vec::new(), owners: FxHashMap::default(), graph: Graph::default() }
    }

    fn values<'a>(&self, store: &'a Store, node: usize) -> impl Iterator<Item = i64> + use<'a> {
        let (var, offset) = self.terms[self.narrow[node]];
        store.values(var).map(move |value| value + offset)
    }

    fn size(&self, store: &Store, node: usize) -> u64 {
        store.size(self.terms[self.narrow[node]].0)
    }

    /// Matches `start` along a shortest alternating path, or returns nodes that have too few values between them. The
    /// outer error is an interruption.
    fn augment(&mut self, store: &mut Store, start: usize) -> Result<Result<(), Vec<usize>>, Conflict> {
        store.pace(self.narrow.len())?;
        let mut queue = vec![start];
        let mut wanted_by = vec![None; self.narrow.len()];
        let mut head = 0;
        while let Some(&node) = queue.get(head) {
            head += 1;
            store.pace(self.size(store, node) as usize)?;
            for mut value in self.values(store, node) {
                let Some(&owner) = self.owners.get(&value) else {
                    for taker in std::iter::successors(Some(node), |&taker| wanted_by[taker]) {
                        self.owners.insert(value, taker);
                        value = std::mem::replace(&mut self.matched[self.narrow[taker]], value);
                    }
                    return Ok(Ok(()));
                };
                if wanted_by[owner].is_none() {
                    wanted_by[owner] = Some(node);
                    queue.push(owner);
                }
            }
        }
        Ok(Err(queue))
    }

    /// Keeps what it can of the last matching, and matches the other nodes anew.
    fn repair_matching(&mut self, store: &mut Store) -> Result<(), Conflict> {
        self.owners.clear();
        let mut unmatched = Vec::new();
        for (node, &term) in self.narrow.iter().enumerate() {
            let ((var, offset), value) = (self.terms[term], self.matched[term]);
            let possible = value.checked_sub(offset).is_some_and(|value| store.contains(var, value));
            if !possible || *self.owners.entry(value).or_insert(node) != node {
                unmatched.push(node);
            }
        }
        for node in unmatched {
            if let Err(crowded) = self.augment(store, node)? {
                return Err(store.fail_because(|why| self.blame(crowded, why)));
            }
        }
        Ok(())
    }

    /// A node leads to the owners of its values, and a free value to an extra node that leads everywhere. What
    /// cannot reach that node lies in a Hall set, which keeps its values for itself.
    fn find_components(&mut self, store: &mut Store) -> Result<(), Conflict> {
        let free = self.narrow.len();
        self.graph.reset((0..free).map(|node| self.size(store, node) + 1).sum(), store)?;
        for node in 0..free {
            let values = self.values(store, node);
            self.graph.add_node(values.map(|value| self.owners.get(&value).copied().unwrap_or(free)));
            store.pace(self.graph.successors(node).len())?;
        }
        self.graph.add_node(0..free);
        self.graph.find_components(store)?;
        Ok(())
    }

    /// Removes the values of each Hall set from the `open` terms outside it.
    fn prune_hall_sets(&self, open: &[usize], store: &mut Store) -> Result<(), Conflict> {
        let free = self.narrow.len();
        let component = &self.graph.component;
        let mut tight: Vec<_> = (0..free).filter(|&node| component[node] != component[free]).collect();
        tight.sort_by_key(|&node| component[node]);
        for owners in tight.chunk_by(|&a, &b| component[a] == component[b]) {
            store.pace(open.len())?;
            let is_outside = |term: &&usize| {
                !self.narrow.binary_search(term).is_ok_and(|node| component[node] == component[owners[0]])
            };
            let removals = open.iter().filter(is_outside).flat_map(|&term| {
                let (var, offset) = self.terms[term];
                let values = owners.iter().map(|&owner| self.matched[self.narrow[owner]]);
                values.filter_map(move |value| Some(var.is_not(value.checked_sub(offset)?)))
            });
            store.enforce_all_because(removals, |why| {
                let hall_set = self.graph.reachable(owners[0]);
                self.blame((0..free).filter(|&node| hall_set[node]), why);
            })?;
        }
        Ok(())
    }

    fn blame(&self, nodes: impl IntoIterator<Item = usize>, why: &mut Explanation<'_>) {
        nodes.into_iter().for_each(|node| why.add_domain(self.terms[self.narrow[node]].0));
    }
}

impl Filter for Matching {
    fn subscribe(&self, to: &mut dyn FnMut(IntVar, Event)) {
        self.terms.iter().for_each(|&(var, _)| to(var, Event::Domain));
    }

    fn run(&mut self, store: &mut Store) -> Filtered {
        // The engine has removed the values of fixed terms from the rest.
        let open: Vec<_> = (0..self.terms.len()).filter(|&term| !store.is_fixed(self.terms[term].0)).collect();
        self.narrow.clear();
        self.narrow.extend(open.iter().filter(|&&term| store.size(self.terms[term].0) < open.len() as u64));
        self.repair_matching(store)?;
        self.find_components(store)?;
        self.prune_hall_sets(&open, store)?;
        Ok(Status::Settled)
    }

    fn cost(&self) -> usize {
        32 + self.terms.len().saturating_pow(2) / 8
    }
}
