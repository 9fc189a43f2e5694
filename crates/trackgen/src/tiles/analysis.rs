//! Loose ends, components and strong connectivity of a track: each edge of each cell is a port of a network.

use super::grid::place;
use super::{End, Move, Track};
use crate::network::{Network, Partition, Port};
use fixedbitset::FixedBitSet;
use std::convert::Infallible;

impl Track {
    /// The ends that neither track nor an exit continues, row by row from the bottom; then the exits that no track
    /// reaches.
    pub fn loose_ends(&self) -> impl Iterator<Item = End> {
        let unmet = self.loose_ports().map(|port| self.size().end(port)).filter(|&end| !self.is_exit(end));
        unmet.chain(self.exits().filter(|end| !self.tile_at(self.size().slot(end.cell)).uses(end.edge)))
    }

    /// The ends of each part that hangs together. A cross or a twocurve can belong to two parts.
    pub fn components(&self) -> Vec<Vec<End>> {
        self.partition().parts().map(|part| part.iter().map(|&port| self.size().end(port)).collect()).collect()
    }

    /// The number of [`components`](Self::components); 0 if there is no track at all.
    pub fn component_count(&self) -> usize {
        self.partition().parts().len()
    }

    /// Whether there is track, no loose end, and a train that starts anywhere can run all of it both ways without
    /// reversing.
    ///
    /// Where there are exits, the lines that only lead in or out are excused: all track on which a train can circle
    /// must be one such part, and a train that comes in by any exit must be able to reach it. Chunks like that,
    /// joined at all their exits, make a strongly connected level.
    pub fn is_strongly_connected(&self) -> bool {
        self.has_track() && self.loose_ends().next().is_none() && self.trapped().is_empty()
    }

    /// Where a train loses the run of the track, each place as the moves that are left to it there.
    ///
    /// A trap is a part in which a train can circle but from which it can reach no other such part; a move into a
    /// loose end; or a way in by an exit that only leads out again. A strongly connected track has none.
    pub fn traps(&self) -> Vec<Vec<Move>> {
        let moves = |trap: &[Port]| -> Vec<Move> {
            trap.iter().flat_map(|&port| self.moves_from(self.size().end(port))).collect()
        };
        let dead_ends = self.loose_ends().flat_map(|end| self.moves_from(end)).map(|out| vec![out.reversed()]);
        let traps = self.trapped();
        traps.parts().map(moves).chain(dead_ends).collect()
    }

    pub(super) fn has_track(&self) -> bool {
        self.used_ports().next().is_some()
    }

    pub(super) fn partition(&self) -> Partition {
        let Ok(partition) = self.weak_components(|| Ok::<_, Infallible>(()));
        partition
    }

    fn trapped(&self) -> Partition {
        let Ok(traps) = self.trapped_ports(|| Ok::<_, Infallible>(()));
        traps
    }

    /// The traps that are not loose ends.
    pub(super) fn trapped_ports<E>(&self, mut tick: impl FnMut() -> Result<(), E>) -> Result<Partition, E> {
        let onward = |port| Network::exits(self, port).filter_map(|exit| self.mate(exit));
        let partition = self.strong_components(&mut tick)?;
        let mut finds_circuit = FixedBitSet::with_capacity(self.port_bound());
        let (mut traps, mut circuits) = (Partition::with_capacity(self.most_used_ports()), 0);
        // Each part comes after all that it leads to.
        for part in partition.parts().rev() {
            let mut leads_on = false;
            for &port in part {
                tick()?;
                leads_on |= onward(port).any(|next| finds_circuit[next.index()]);
            }
            let circles = part.len() > 1;
            circuits += usize::from(circles);
            if circles && !leads_on {
                traps.push(part);
            }
            if circles || leads_on {
                finds_circuit.extend(part.iter().map(|port| port.index()));
            }
        }
        if circuits == 1 {
            traps.clear();
        }
        drop(partition);
        let entries = self.exits().map(|end| self.size().port(end));
        let stranded: Vec<_> = entries.filter(|port| !finds_circuit[port.index()]).collect();
        // From here the set also marks the ports that are in a trap already.
        for entry in stranded.into_iter().filter(|&port| Network::exits(self, port).next().is_some()) {
            let (mut trap, mut next) = (vec![entry], 0);
            while let Some(&port) = trap.get(next) {
                tick()?;
                trap.extend(onward(port).filter(|port| !finds_circuit.put(port.index())));
                next += 1;
            }
            traps.push(&trap);
        }
        Ok(traps)
    }
}

impl Network for Track {
    fn port_bound(&self) -> usize {
        self.size().slot_count() * 4
    }

    fn most_used_ports(&self) -> usize {
        self.used_edge_count()
    }

    #[inline]
    fn exits(&self, entry: Port) -> impl Iterator<Item = Port> {
        let (slot, edge) = place(entry);
        self.tile_at(slot).edges_from(edge).map(move |exit| slot.port(exit))
    }

    #[inline]
    fn mate(&self, end: Port) -> Option<Port> {
        let facing = self.size().across(end);
        let (slot, edge) = place(facing);
        self.tile_at(slot).uses(edge).then_some(facing)
    }
}
