//! Loose ends, components and strong connectivity of a track: each edge of each cell is a port of a network.

use crate::network::{Network, Partition, Port};
use crate::tiles::model::grid::{End, locate};
use crate::tiles::model::track::Track;
use crate::tiles::model::train::Move;
use fixedbitset::FixedBitSet;
use std::convert::Infallible;

impl Track {
    /// The ends that neither track nor an exit continues, row by row from the bottom; then the exits that no track
    /// reaches.
    ///
    /// ```
    /// use trackgen::tiles::Track;
    ///
    /// let arch: Track = "curve:1 curve:2".parse()?;
    /// let ends: Vec<String> = arch.loose_ends().map(|end| end.to_string()).collect();
    /// assert_eq!(ends, ["1,1,bottom", "2,1,bottom"]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn loose_ends(&self) -> impl Iterator<Item = End> {
        let unmet = self.loose_ports().map(|port| self.size().end(port)).filter(|&end| !self.is_exit(end));
        unmet.chain(self.exits().filter(|end| !self.tile_at(self.size().slot(end.cell)).uses(end.edge)))
    }

    /// The ends of each part that hangs together. A cross or a twocurve can belong to two parts.
    ///
    /// ```
    /// use trackgen::tiles::Track;
    ///
    /// let cross: Track = "cross".parse()?;
    /// assert_eq!(Vec::from_iter(cross.components().iter().map(Vec::len)), [2, 2]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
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
    ///
    /// [`traps`](Self::traps) shows why a track is not.
    ///
    /// ```
    /// use trackgen::tiles::Track;
    ///
    /// let track: Track = "
    ///     curve:1 rsplit:1 lsplit:3 curve:2
    ///     curve:0 rsplit:3 lsplit:1 curve:3"
    ///     .parse()?;
    /// assert!(track.is_strongly_connected());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_strongly_connected(&self) -> bool {
        self.has_track() && self.loose_ends().next().is_none() && self.trapped().is_empty()
    }

    /// Where a train loses the run of the track, each place as the moves that are left to it there.
    ///
    /// A trap is a part in which a train can circle but from which it can reach no other such part; a move into a
    /// loose end; or a way in by an exit that only leads out again. A strongly connected track has none.
    ///
    /// ```
    /// use trackgen::tiles::Track;
    ///
    /// // A train that runs clockwise never runs anticlockwise, and the reverse.
    /// let circle: Track = "curve:1 curve:2 \n curve:0 curve:3".parse()?;
    /// assert_eq!(Vec::from_iter(circle.traps().iter().map(Vec::len)), [4, 4]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn traps(&self) -> Vec<Vec<Move>> {
        let moves = |trap: &[Port]| -> Vec<Move> {
            trap.iter().flat_map(|&port| self.moves_from(self.size().end(port))).collect()
        };
        let dead_ends = self.loose_ends().flat_map(|end| self.moves_from(end)).map(|out| vec![out.reversed()]);
        let traps = self.trapped();
        traps.parts().map(moves).chain(dead_ends).collect()
    }

    pub(crate) fn has_track(&self) -> bool {
        self.used_ports().next().is_some()
    }

    pub(crate) fn partition(&self) -> Partition {
        let Ok(partition) = self.weak_components(|| Ok::<_, Infallible>(()));
        partition
    }

    fn trapped(&self) -> Partition {
        let Ok(traps) = self.trapped_ports(|| Ok::<_, Infallible>(()));
        traps
    }

    /// The traps that are not loose ends. Calls `tick` a few times per port, and ends if that fails.
    ///
    /// A *circuit* is a strongly connected part in which a train can circle. Unless there is only one, each circuit
    /// that leads to no other is a trap.
    pub(crate) fn trapped_ports<E>(&self, mut tick: impl FnMut() -> Result<(), E>) -> Result<Partition, E> {
        let partition = self.strong_components(&mut tick)?;
        let mut reaches_circuit = FixedBitSet::with_capacity(self.port_bound());
        let mut traps = Partition::with_capacity(self.most_used_ports());
        let mut circuits = 0;
        // In reverse, each part comes after all that it leads to.
        for part in partition.parts().rev() {
            let mut leads_to_circuit = false;
            for &port in part {
                tick()?;
                leads_to_circuit |= self.successors(port).any(|next| reaches_circuit[next.index()]);
            }
            let is_circuit = part.len() > 1;
            circuits += usize::from(is_circuit);
            if is_circuit && !leads_to_circuit {
                traps.push(part);
            }
            if is_circuit || leads_to_circuit {
                reaches_circuit.extend(part.iter().map(|port| port.index()));
            }
        }
        // It is large, and the last step has a list of its own.
        drop(partition);
        if circuits == 1 {
            traps.clear();
        }
        self.add_through_lines(&mut traps, reaches_circuit, tick)?;
        Ok(traps)
    }

    /// Adds a trap for each exit from which a train reaches no circuit, with the ports that no earlier one has.
    fn add_through_lines<E>(
        &self,
        traps: &mut Partition,
        reaches_circuit: FixedBitSet,
        mut tick: impl FnMut() -> Result<(), E>,
    ) -> Result<(), E> {
        let has_track = |&port: &Port| Network::exits(self, port).next().is_some();
        let entries = self.exits().map(|end| self.size().port(end)).filter(has_track);
        let stranded: Vec<Port> = entries.filter(|port| !reaches_circuit[port.index()]).collect();
        // No port that reaches a circuit lies beyond a stranded entry, so the same bits can mark what has been seen.
        let mut seen = reaches_circuit;
        for entry in stranded {
            let (mut trap, mut next) = (vec![entry], 0);
            while let Some(&port) = trap.get(next) {
                tick()?;
                trap.extend(self.successors(port).filter(|port| !seen.put(port.index())));
                next += 1;
            }
            traps.push(&trap);
        }
        Ok(())
    }

    /// The ports by which a train that comes in at `port` can enter its next cell.
    fn successors(&self, port: Port) -> impl Iterator<Item = Port> {
        Network::exits(self, port).filter_map(|exit| self.mate(exit))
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
        let (slot, edge) = locate(entry);
        self.tile_at(slot).edges_from(edge).map(move |exit| slot.port(exit))
    }

    #[inline]
    fn mate(&self, end: Port) -> Option<Port> {
        let facing = self.size().across(end);
        let (slot, edge) = locate(facing);
        self.tile_at(slot).uses(edge).then_some(facing)
    }
}
