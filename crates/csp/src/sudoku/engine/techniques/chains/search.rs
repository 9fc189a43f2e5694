//! The search for chains.
//!
//! A chain is a row of links, each left by a node that is a rival of the node by which the next is entered. Either
//! all the first link's other nodes are true or all the last link's are, so whatever both exclude is false. A
//! breadth-first search from each node finds the shortest way between every first and every last link.

use super::super::finder::{Effect, Finder, Flow, Query, Wanted};
use super::chain::{Chain, Hop};
use super::graph::{Graph, Kinds, NodeId, PortId};
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::layout::Layout;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::technique::HARDEST_PLAIN_CHAIN;
use crate::sudoku::model::technique::Technique;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::ops::RangeInclusive;

/// A chain that is kept, with its hops and its entry by effect, in tables that are growing.
const BYTES_PER_CHAIN: usize = 1536;

/// What makes a chain an instance of some technique.
pub struct Shape<C: CellSet> {
    pub kinds: Kinds,
    /// In links.
    pub lengths: RangeInclusive<usize>,
    /// Whether a chain whose ends are rivals is also reported as a loop.
    pub loops: bool,
    pub fits: fn(&Layout<C>, &Graph<C>, &[Hop]) -> bool,
}

/// The simpler chain is the lesser: fewer links, then fewer cells, then more removed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    links: usize,
    cells: usize,
    removed: Reverse<usize>,
}

/// The nodes that the search has just decided. They are kept between searches for their memory.
#[derive(Default)]
struct Frontier {
    newly_true: Vec<NodeId>,
    newly_false: Vec<NodeId>,
}

struct Search<'a, C: CellSet> {
    layout: &'a Layout<C>,
    graph: &'a Graph<C>,
    shape: &'a Shape<C>,
    query: &'a Query<C>,
    /// No longer chain is of use.
    longest: usize,
    /// By node: for one that the search has made false, the true rival that did it.
    falsified_by: Vec<Option<NodeId>>,
    /// By node: for one that the search has made true, the port of the false node that did it.
    verified_by: Vec<Option<PortId>>,
    /// By node: what its links exclude or make true if it is false. Two ends can matter only if these meet.
    reach: Vec<Marks<C>>,
    found: Vec<(Cost, Chain<C>)>,
    /// Where in `found` the chain with each effect is.
    places: FxHashMap<Effect<C>, usize>,
}

/// Reports the chains of this shape, the simplest first.
pub fn find<C: CellSet>(finder: &mut Finder<C>, shape: &Shape<C>) -> Flow {
    let layout = finder.layout;
    let graph = &Graph::new(finder, shape.kinds)?;
    let mut search = Search {
        graph,
        shape,
        layout,
        query: finder.query,
        longest: *shape.lengths.end(),
        falsified_by: vec![None; graph.ids().len()],
        verified_by: vec![None; graph.ids().len()],
        reach: graph.ids().map(|id| reach_of(graph, id, shape.loops)).collect(),
        found: Vec::new(),
        places: FxHashMap::default(),
    };
    let mut frontier = Frontier::default();
    for start in graph.ids().filter(|&start| !graph.rivals(start).is_empty()) {
        search.explore(start, &mut frontier, finder)?;
    }
    finder.hold(search.found.len() * BYTES_PER_CHAIN * Marks::<C>::SCALE)?;
    search.found.sort_by_key(|&(cost, _)| cost);
    let base = finder.rating;
    let most = if base <= HARDEST_PLAIN_CHAIN { HARDEST_PLAIN_CHAIN } else { Technique::ForcingChain.rating() };
    search.found.into_iter().try_for_each(|(_, chain)| {
        if shape.lengths.end() > shape.lengths.start() {
            finder.rating = base.lengthened(2 * chain.hops.len()).min(most);
        }
        chain.report(graph, finder)
    })
}

/// What the node's links exclude if it is false; and for loops, what they make true.
fn reach_of<C: CellSet>(graph: &Graph<C>, id: NodeId, loops: bool) -> Marks<C> {
    let mut reach = Marks::<C>::NONE;
    if graph.rivals(id).is_empty() {
        return reach;
    }
    for port in graph.ports(id) {
        reach |= graph.port(port).excluded;
        if loops {
            graph.partners(port).map(|partner| graph.node(partner)).for_each(|node| reach[node.digit] |= node.cells);
        }
    }
    reach
}

impl<C: CellSet> Search<'_, C> {
    /// Follows what it means for `start` to be true, a link at a time.
    fn explore(
        &mut self,
        start: NodeId,
        Frontier { newly_true, newly_false }: &mut Frontier,
        finder: &mut Finder<C>,
    ) -> Flow {
        self.falsified_by.fill(None);
        self.verified_by.fill(None);
        newly_true.clear();
        newly_true.push(start);
        for length in 2.. {
            self.falsify_rivals(newly_true, newly_false);
            finder.meter.spend(1 + newly_false.len() as u64 / 4)?;
            for end in newly_false.drain(..) {
                // A chain is the same from either end.
                let is_new = start <= end || (self.shape.loops && self.query.wanted == Wanted::All);
                if is_new
                    && length >= *self.shape.lengths.start()
                    && self.reach[start.index()].meets(&self.reach[end.index()])
                {
                    let traced = self.conclude(start, end);
                    finder.meter.spend(traced)?;
                    finder.check_memory(self.found.len() * BYTES_PER_CHAIN * Marks::<C>::SCALE)?;
                }
                if length < self.longest {
                    self.verify_partners(start, end, newly_true);
                }
            }
            if newly_true.is_empty() || length >= self.longest {
                break;
            }
        }
        Ok(())
    }

    /// The weak links: a true node makes its rivals false.
    fn falsify_rivals(&mut self, newly_true: &mut Vec<NodeId>, newly_false: &mut Vec<NodeId>) {
        let graph = self.graph;
        for truth in newly_true.drain(..) {
            for &rival in graph.rivals(truth) {
                if self.falsified_by[rival.index()].is_none() {
                    self.falsified_by[rival.index()] = Some(truth);
                    newly_false.push(rival);
                }
            }
        }
    }

    /// The strong links: a false node makes the other nodes of its links true.
    fn verify_partners(&mut self, start: NodeId, falsehood: NodeId, newly_true: &mut Vec<NodeId>) {
        let graph = self.graph;
        for port in graph.ports(falsehood) {
            for partner in graph.partners(port) {
                if partner != start && self.verified_by[partner.index()].is_none() {
                    self.verified_by[partner.index()] = Some(port);
                    newly_true.push(partner);
                }
            }
        }
    }

    /// Tries each link of `start` as the first, with each link of `end` as the last. Returns how many chains
    /// it traced, which between almost locked sets is most of the work.
    fn conclude(&mut self, start: NodeId, end: NodeId) -> u64 {
        let (graph, mut traced) = (self.graph, 0);
        for first in graph.ports(start) {
            let by_first = &graph.port(first).excluded;
            if !by_first.meets(&self.reach[end.index()]) {
                continue;
            }
            for last in graph.ports(end).filter(|&last| !std::ptr::eq(graph.link(last), graph.link(first))) {
                if by_first.meets(&graph.port(last).excluded) {
                    traced += 1;
                    let removed = *by_first & graph.port(last).excluded;
                    self.keep(Chain::open(graph, self.hops(first, last), removed, self.shape.kinds.across_digits));
                }
                for exit in graph.partners(last).filter(|_| self.shape.loops) {
                    let node = graph.node(exit);
                    if node.cells.is_within(by_first[node.digit])
                        && let Some(entry) = graph.partners(first).find(|entry| graph.rivals(exit).contains(entry))
                    {
                        traced += 1;
                        if let Some(chain) = Chain::closed(graph, self.hops(first, last), entry, exit) {
                            self.keep(chain);
                        }
                    }
                }
            }
        }
        traced
    }

    /// The chain from `first` to `last`, traced backwards through what falsified and verified each node.
    fn hops(&self, first: PortId, last: PortId) -> Vec<Hop> {
        let graph = self.graph;
        let sole_partner = |port| Itertools::exactly_one(graph.partners(port)).ok();
        let mut entry = graph.port(last).node;
        let mut hops = vec![Hop { port: last, entry: Some(entry), exit: sole_partner(last) }];
        while let Some(exit) = self.falsified_by[entry.index()]
            && let Some(port) = self.verified_by[exit.index()]
        {
            entry = graph.port(port).node;
            hops.push(Hop { port, entry: Some(entry), exit: Some(exit) });
        }
        hops.push(Hop { port: first, entry: sole_partner(first), exit: Some(graph.port(first).node) });
        hops.reverse();
        hops
    }

    /// Keeps the chain if it is the simplest so far: of all if one is wanted, and otherwise of those with its effect.
    fn keep(&mut self, chain: Chain<C>) {
        if !self.query.accepts(&chain.effect) || !(self.shape.fits)(self.layout, self.graph, &chain.hops) {
            return;
        }
        let cells = chain.hops.iter().map(|hop| self.graph.link(hop.port).cells.len()).sum();
        let removed = if let Effect::Remove(removed) = chain.effect { removed.len() } else { usize::MAX };
        let cost = Cost { links: chain.hops.len(), cells, removed: Reverse(removed) };
        let place = if self.query.wanted == Wanted::One {
            self.longest = self.longest.min(cost.links);
            0
        } else {
            *self.places.entry(chain.effect).or_insert(self.found.len())
        };
        match self.found.get_mut(place) {
            Some((kept_cost, kept)) if cost < *kept_cost => (*kept_cost, *kept) = (cost, chain),
            Some(_) => {}
            None => self.found.push((cost, chain)),
        }
    }
}
