//! Strong connectivity as a constraint.
//!
//! It fails as soon as one connection that is laid cannot reach another, even over all that are still possible. The
//! reason that it gives is the two connections and the cut of missing ones between them. It removes no values.

use crate::network::Port;
use crate::tiles::engine::constraints::variables::{LINKS_PER_CELL, Link};
use crate::tiles::engine::metering::visit_all;
use crate::tiles::model::edge::Edges;
use crate::tiles::model::grid::Size;
use crate::tiles::model::tile::Tile;
use crate::tiles::model::track::Track;
use csp::{Conflict, Explanation, IntVar, Literal, Propagator, Store};
use fixedbitset::FixedBitSet;
use itertools::Itertools;
use search_support::StopReason;
use search_support::meter::Meter;

pub(super) struct StronglyConnected {
    template: Track,
    /// Cell by cell.
    links: Vec<Link>,
    /// For each port, the links that begin there, each with the port at which it lets a train go on.
    arcs: Vec<Vec<LinkAt>>,
}

/// A link's variable, and a port at one of its ends.
#[derive(Clone, Copy)]
struct LinkAt {
    laid: IntVar,
    port: Port,
}

/// Two links that are laid, such that a train at the first one's port cannot get to the second one's.
struct Violation {
    from: LinkAt,
    to: LinkAt,
}

/// Where a train can get to from some port.
struct Reach {
    ports: Vec<Port>,
    seen: FixedBitSet,
}

/// The same place, for a train that faces the other way. Turning at the border asks less than the definition does,
/// which is safe.
fn reverse(size: Size, port: Port) -> Port {
    let end = size.end(port);
    if size.neighbour(end.cell, end.edge).is_some() { size.across(port) } else { port }
}

impl StronglyConnected {
    pub fn new(template: &Track, links: Vec<Link>, meter: &mut Meter) -> Result<Self, StopReason> {
        let size = template.size();
        let mut arcs = vec![Vec::new(); size.slot_count() * 4];
        visit_all(links.iter().copied(), meter, |Link { slot, edges: [a, b], laid }| {
            for (from, to) in [(a, b), (b, a)] {
                arcs[slot.port(from).index()].push(LinkAt { laid: laid.into(), port: reverse(size, slot.port(to)) });
            }
        })?;
        Ok(Self { template: template.clone(), links, arcs })
    }

    fn reach(&self, start: Port, is_possible: &impl Fn(IntVar) -> bool) -> Reach {
        let (mut ports, mut seen) = (vec![start], FixedBitSet::with_capacity(self.arcs.len()));
        seen.insert(start.index());
        let mut next = 0;
        while let Some(&port) = ports.get(next) {
            for arc in &self.arcs[port.index()] {
                if is_possible(arc.laid) && !seen.put(arc.port.index()) {
                    ports.push(arc.port);
                }
            }
            next += 1;
        }
        Reach { ports, seen }
    }

    fn violation(&self, is_laid: impl Fn(IntVar) -> bool, is_possible: &impl Fn(IntVar) -> bool) -> Option<Violation> {
        let both_ways = |link: &Link| {
            let port = link.slot.port(link.edges[0]);
            [port, reverse(self.template.size(), port)].map(|port| LinkAt { laid: link.laid.into(), port })
        };
        let laid = || self.links.iter().filter(|link| is_laid(link.laid.into())).map(both_ways);
        // All that lead to a port are the reverses of all that its reverse leads to, so two searches are enough.
        laid().next()?.into_iter().find_map(|from| {
            let reach = self.reach(from.port, is_possible);
            laid().flatten().find(|to| !reach.seen[to.port.index()]).map(|to| Violation { from, to })
        })
    }
}

impl Propagator for StronglyConnected {
    fn variables(&self) -> Vec<IntVar> {
        self.links.iter().map(|link| link.laid.into()).collect()
    }

    fn holds(&self, values: &[i64]) -> bool {
        let mut track = self.template.clone();
        for (links, values) in self.links.chunks(LINKS_PER_CELL).zip(values.chunks(LINKS_PER_CELL)) {
            let laid = || links.iter().zip(values).filter(|&(_, &value)| value == 1).map(|(link, _)| link.edges);
            let edges: Edges = laid().flatten().collect();
            let tile = Tile::all().find(|tile| tile.edges() == edges && laid().all(|[a, b]| tile.connects(a, b)));
            track.put(links[0].slot, tile.unwrap_or(Tile::BLANK).into());
        }
        track.is_strongly_connected()
    }

    fn propagate(&self, store: &mut Store) -> Result<(), Conflict> {
        let violation = self.violation(|link| store.min(link) == 1, &|link| store.max(link) == 1);
        if violation.is_some() { Err(Conflict) } else { Ok(()) }
    }

    fn explain(&self, _: Option<Literal>, why: &mut Explanation<'_>) {
        let is_possible = |link| why.max(link) == 1;
        let Some(Violation { from, to }) = self.violation(|link| why.min(link) == 1, &is_possible) else {
            self.variables().into_iter().for_each(|link| why.add_bounds(link));
            return;
        };
        // The reverse of the second does not lead to the reverse of the first either, and may have the smaller cut.
        let forward = self.reach(from.port, &is_possible);
        let backward = self.reach(reverse(self.template.size(), to.port), &is_possible);
        let inside = if forward.ports.len() <= backward.ports.len() { forward } else { backward };
        let arcs = inside.ports.iter().flat_map(|port| &self.arcs[port.index()]);
        let cut = arcs.filter(|arc| !inside.seen[arc.port.index()]).map(|arc| arc.laid.is(0)).collect_vec();
        cut.into_iter().chain([from.laid.is(1), to.laid.is(1)]).for_each(|literal| why.add(literal));
    }
}
