//! A round trip over a whole track.
//!
//! It is greedy: a breadth-first search finds the nearest move that has not been made, and the train goes there. On a
//! strongly connected track there is always a way, so the trip ends; it need not be the shortest.

use crate::network::{Network, Port};
use crate::tiles::model::grid::End;
use crate::tiles::model::track::Track;
use crate::tiles::model::train::Move;
use fixedbitset::FixedBitSet;
use std::fmt;

/// The moves of a round trip, made lazily by [`Track::route`].
///
/// Use it for a train that tours the whole track by itself. Its last move leads to its first, so it can be
/// [cycled](Iterator::cycle).
///
/// ```
/// use std::collections::HashSet;
/// use trackgen::tiles::Track;
///
/// let track: Track = "
///     curve:1 rsplit:1 lsplit:3 curve:2
///     curve:0 rsplit:3 lsplit:1 curve:3"
///     .parse()?;
/// let route = track.route().ok_or("the track is not strongly connected")?;
/// // Twelve connections, each in both directions.
/// assert_eq!(route.collect::<HashSet<_>>().len(), 24);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Route<'a> {
    track: &'a Track,
    start: Port,
    /// Where the moves in `ahead` end.
    here: Port,
    /// The moves that are planned, last first.
    ahead: Vec<Move>,
    /// Indexed by four times the port of entry, plus the edge of leaving.
    made: FixedBitSet,
    unmade: usize,
    /// Empty between searches.
    seen: FixedBitSet,
}

impl Track {
    /// A round trip that runs every connection in both directions without reversing, if the track
    /// [is strongly connected](Self::is_strongly_connected).
    ///
    /// Its last move leads to its first. A train that leaves by an exit comes back in by the same one.
    pub fn route(&self) -> Option<Route<'_>> {
        let start = self.used_ports().next().filter(|_| self.is_strongly_connected())?;
        Some(Route {
            track: self,
            start,
            here: start,
            ahead: Vec::new(),
            made: FixedBitSet::with_capacity(self.port_bound() * 4),
            unmade: self.used_ports().map(|port| Network::exits(self, port).count()).sum(),
            seen: FixedBitSet::with_capacity(self.port_bound()),
        })
    }
}

/// A move that the search has reached.
#[derive(Clone, Copy)]
struct Reached {
    step: Move,
    /// Where the move before it is in the search's list.
    parent: Option<usize>,
}

impl Route<'_> {
    /// The move's bit in `made`.
    fn bit(&self, step: Move) -> usize {
        let entry = self.track.size().port(End { cell: step.cell(), edge: step.from() });
        entry.index() * 4 + step.to() as usize
    }

    /// The port by which a train goes on after the move. At an exit, it comes back in.
    fn port_after(&self, step: Move) -> Port {
        let exit = self.track.size().port(End { cell: step.cell(), edge: step.to() });
        self.track.mate(exit).unwrap_or(exit)
    }

    /// Whether the move is new or, when none is, leads home.
    fn is_destination(&self, step: Move) -> bool {
        if self.unmade > 0 { !self.made[self.bit(step)] } else { self.port_after(step) == self.start }
    }

    /// Plans the shortest way to a destination.
    fn plan(&mut self) -> Option<()> {
        let track = self.track;
        let moves_from = |port: Port, parent: Option<usize>| {
            track.moves_from(track.size().end(port)).map(move |step| Reached { step, parent })
        };
        let mut reached: Vec<Reached> = moves_from(self.here, None).collect();
        let mut last = 0;
        while !self.is_destination(reached.get(last)?.step) {
            let port = self.port_after(reached[last].step);
            if !self.seen.put(port.index()) {
                reached.extend(moves_from(port, Some(last)));
            }
            last += 1;
        }
        // Clearing the whole set would cost more than most searches do.
        for expanded in &reached[..last] {
            let port = self.port_after(expanded.step);
            self.seen.remove(port.index());
        }

        let destination = reached[last].step;
        let bit = self.bit(destination);
        self.made.insert(bit);
        self.unmade = self.unmade.saturating_sub(1);
        self.here = self.port_after(destination);
        let way_back = std::iter::successors(Some(last), |&index| reached[index].parent);
        self.ahead.extend(way_back.map(|index| reached[index].step));
        Some(())
    }
}

impl Iterator for Route<'_> {
    type Item = Move;

    fn next(&mut self) -> Option<Move> {
        if self.ahead.is_empty() && (self.unmade > 0 || self.here != self.start) {
            self.plan()?;
        }
        self.ahead.pop()
    }
}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Route").field("unmade", &self.unmade).finish_non_exhaustive()
    }
}
