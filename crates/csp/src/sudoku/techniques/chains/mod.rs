//! One engine for every technique that is a chain.
//!
//! A chain is a row of links, each left by a node that is a rival of the node by which the next is entered. Either
//! all the first link's other nodes are true or all the last link's are, so whatever both exclude is false. A
//! breadth-first search from each node finds the shortest way between every first and every last link.

mod chain;
mod graph;
pub mod shapes;

use super::finder::{Effect, Finder, Flow, Wanted};
use crate::sudoku::Rating;
use crate::sudoku::sets::Marks;
use chain::{Chain, Hop};
use graph::{Graph, Kinds, NodeId, PortId};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::ops::RangeInclusive;

/// A chain that is kept, with its hops and its entry by effect, in tables that are growing.
const BYTES_PER_CHAIN: usize = 1536;

/// What makes a chain an instance of some technique.
struct Shape {
    kinds: Kinds,
    /// In links.
    lengths: RangeInclusive<usize>,
    /// Whether a chain whose ends are rivals is also reported as a loop.
    loops: bool,
    fits: fn(&Graph, &[Hop]) -> bool,
}

/// Fewer links, then fewer cells, then more removed.
type Cost = (usize, usize, Reverse<usize>);

struct Search<'a> {
    graph: &'a Graph,
    shape: &'a Shape,
    wanted: Wanted,
    /// No longer chain is of use.
    longest: usize,
    /// By node: for one that the search has made false, the true rival that did it.
    falsified_by: Vec<Option<NodeId>>,
    /// By node: for one that the search has made true, the port of the false node that did it.
    verified_by: Vec<Option<PortId>>,
    /// By node: what its links exclude or make true if it is false. Two ends can matter only if these meet.
    reach: Vec<Marks>,
    found: Vec<(Cost, Chain)>,
    /// Where in `found` the chain with each effect is.
    places: FxHashMap<Effect, usize>,
}

fn find(finder: &mut Finder, shape: &Shape) -> Flow {
    let graph = &Graph::new(finder, shape.kinds)?;
    let mut reach = vec![Marks::NONE; graph.ids().len()];
    for (reach, id) in reach.iter_mut().zip(graph.ids()).filter(|&(_, id)| !graph.rivals(id).is_empty()) {
        for port in graph.ports(id) {
            *reach |= graph.port(port).excluded;
            let partners = graph.partners(port).filter(|_| shape.loops);
            partners.map(|id| graph.node(id)).for_each(|node| reach[node.digit] |= node.cells);
        }
    }
    let mut search = Search {
        graph,
        shape,
        wanted: finder.wanted,
        longest: *shape.lengths.end(),
        falsified_by: vec![None; graph.ids().len()],
        verified_by: vec![None; graph.ids().len()],
        reach,
        found: Vec::new(),
        places: FxHashMap::default(),
    };
    let mut frontiers = Default::default();
    for start in graph.ids().filter(|&start| !graph.rivals(start).is_empty()) {
        search.explore(start, &mut frontiers, finder)?;
    }
    finder.hold(search.found.len() * BYTES_PER_CHAIN)?;
    search.found.sort_by_key(|&(cost, _)| cost);
    let base = finder.rating;
    search.found.into_iter().try_for_each(|(_, chain)| {
        if shape.lengths.end() > shape.lengths.start() {
            finder.rating = base.lengthened(2 * chain.hops.len()).min(Rating(74));
        }
        chain.report(graph, finder)
    })
}

impl Search<'_> {
    /// Follows what it means for `start` to be true, a link at a time.
    fn explore(
        &mut self,
        start: NodeId,
        [newly_true, newly_false]: &mut [Vec<NodeId>; 2],
        finder: &mut Finder,
    ) -> Flow {
        let graph = self.graph;
        self.falsified_by.fill(None);
        self.verified_by.fill(None);
        newly_true.clear();
        newly_true.push(start);
        for length in 2.. {
            for truth in newly_true.drain(..) {
                for &rival in graph.rivals(truth) {
                    if self.falsified_by[rival.index()].is_none() {
                        self.falsified_by[rival.index()] = Some(truth);
                        newly_false.push(rival);
                    }
                }
            }
            finder.meter.spend(1 + newly_false.len() as u64 / 4)?;
            for end in newly_false.drain(..) {
                // A chain is the same from either end.
                let is_new = start <= end || (self.shape.loops && self.wanted == Wanted::All);
                if is_new
                    && length >= *self.shape.lengths.start()
                    && self.reach[start.index()].meets(&self.reach[end.index()])
                {
                    self.conclude(start, end);
                    finder.check_memory(self.found.len() * BYTES_PER_CHAIN)?;
                }
                for port in graph.ports(end).filter(|_| length < self.longest) {
                    for partner in graph.partners(port) {
                        if partner != start && self.verified_by[partner.index()].is_none() {
                            self.verified_by[partner.index()] = Some(port);
                            newly_true.push(partner);
                        }
                    }
                }
            }
            if newly_true.is_empty() || length >= self.longest {
                break;
            }
        }
        Ok(())
    }

    /// Tries each link of `start` as the first, with each link of `end` as the last.
    fn conclude(&mut self, start: NodeId, end: NodeId) {
        let graph = self.graph;
        for first in graph.ports(start) {
            let by_first = &graph.port(first).excluded;
            if !by_first.meets(&self.reach[end.index()]) {
                continue;
            }
            for last in graph.ports(end).filter(|&last| !std::ptr::eq(graph.link(last), graph.link(first))) {
                if by_first.meets(&graph.port(last).excluded) {
                    let removed = *by_first & graph.port(last).excluded;
                    self.keep(Chain::open(graph, self.hops(first, last), removed, self.shape.kinds.across_digits));
                }
                for exit in graph.partners(last).filter(|_| self.shape.loops) {
                    let node = graph.node(exit);
                    if node.cells.is_within(by_first[node.digit])
                        && let Some(entry) = graph.partners(first).find(|entry| graph.rivals(exit).contains(entry))
                        && let Some(chain) = Chain::closed(graph, self.hops(first, last), entry, exit)
                    {
                        self.keep(chain);
                    }
                }
            }
        }
    }

    fn hops(&self, first: PortId, last: PortId) -> Vec<Hop> {
        let graph = self.graph;
        let sole_partner = |port| itertools::Itertools::exactly_one(graph.partners(port)).ok();
        let mut entry = graph.port(last).node;
        let mut hops = vec![Hop { port: last, entry: Some(entry), exit: sole_partner(last) }];
        while let Some((exit, port)) =
            self.falsified_by[entry.index()].and_then(|exit| Some((exit, self.verified_by[exit.index()]?)))
        {
            entry = graph.port(port).node;
            hops.push(Hop { port, entry: Some(entry), exit: Some(exit) });
        }
        hops.push(Hop { port: first, entry: sole_partner(first), exit: Some(graph.port(first).node) });
        hops.reverse();
        hops
    }

    fn keep(&mut self, chain: Chain) {
        if !(self.shape.fits)(self.graph, &chain.hops) {
            return;
        }
        let cells = chain.hops.iter().map(|hop| self.graph.link(hop.port).cells.len()).sum();
        let removed = if let Effect::Remove(removed) = chain.effect { removed.len() } else { usize::MAX };
        let cost = (chain.hops.len(), cells, Reverse(removed));
        let place = if self.wanted == Wanted::One {
            self.longest = self.longest.min(cost.0);
            0
        } else {
            *self.places.entry(chain.effect).or_insert(self.found.len())
        };
        match self.found.get_mut(place) {
            Some(kept) if cost < kept.0 => *kept = (cost, chain),
            Some(_) => {}
            None => self.found.push((cost, chain)),
        }
    }
}
