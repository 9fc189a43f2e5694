//! A depot, stops and the legs between them, and what it means for the chosen legs to form routes.

use crate::model::variable::Literal;
use itertools::Itertools;
use rustc_hash::FxHashMap;

/// An arc of a directed graph.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub from: usize,
    pub to: usize,
    pub chosen: Literal,
}

#[derive(Clone, Debug)]
pub(crate) struct Network {
    pub depot: usize,
    pub legs: Vec<Leg>,
}

impl Network {
    /// The nodes other than the depot, ascending.
    pub fn stops(&self) -> Vec<usize> {
        let ends = self.legs.iter().flat_map(|leg| [leg.from, leg.to]);
        ends.filter(|&node| node != self.depot).sorted_unstable().dedup().collect()
    }

    pub fn holds(&self, values: &[i64]) -> bool {
        let chosen = || self.legs.iter().filter(|leg| leg.chosen.holds_for(values[leg.chosen.var.index()]));
        let (departures, arrivals) = (chosen().map(|leg| leg.from).counts(), chosen().map(|leg| leg.to).counts());
        let stops = self.stops();
        if !stops.iter().all(|stop| departures.get(stop) == Some(&1) && arrivals.get(stop) == Some(&1)) {
            return false;
        }
        // No stop is entered twice, so a walk from the depot returns to it.
        let next: FxHashMap<usize, usize> = chosen().map(|leg| (leg.from, leg.to)).collect();
        let route_length = |first: usize| {
            let walk = std::iter::successors(Some(first), |stop| next.get(stop).copied());
            walk.take_while(|&node| node != self.depot).count()
        };
        let served: usize = chosen().filter(|leg| leg.from == self.depot).map(|leg| route_length(leg.to)).sum();
        let skipped = chosen().filter(|leg| leg.from == leg.to && leg.from != self.depot).count();
        served + skipped == stops.len()
    }
}
