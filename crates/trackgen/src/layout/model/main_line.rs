//! Sidings, and whether a train can make a round trip over the rest.
//!
//! An end is *blind* if a train that leaves its piece there must come to a buffer or a loose end. A route with a blind
//! end is on a siding, and the others are the main line. Take a train that enters a piece as a node, and each route that
//! it can take as an arc: there is a round trip if one strong component has an arc for every route of the main line, in
//! one direction or the other.

use super::assembly::Assembly;
use super::port::part_of;
use crate::network::{Network, Port};
use fixedbitset::FixedBitSet;
use std::convert::Infallible;

/// An assembly without its sidings.
pub(crate) struct MainLine<'a> {
    assembly: &'a Assembly,
    /// By port.
    blind: FixedBitSet,
}

impl<'a> MainLine<'a> {
    /// Works back from each dead end, for as long as every way on is blind.
    pub fn of(assembly: &'a Assembly) -> Self {
        let mut blind = FixedBitSet::with_capacity(assembly.port_bound());
        // A buffer's route leads back to its one end, so marking that end makes its mate blind.
        let is_dead_end = |&end: &Port| assembly.mate(end).is_none() || assembly.piece(part_of(end)).is_buffer();
        let mut newly_blind: Vec<Port> = assembly.ports().filter(is_dead_end).collect();
        while let Some(end) = newly_blind.pop() {
            if blind.put(end.index()) {
                continue;
            }
            for entry in assembly.exits(end) {
                if assembly.exits(entry).all(|exit| blind.contains(exit.index())) {
                    newly_blind.extend(assembly.mate(entry));
                }
            }
        }
        Self { assembly, blind }
    }

    /// How many pieces are wholly on sidings, buffers included.
    pub fn siding_pieces(&self) -> usize {
        let is_on_siding = |&part: &usize| self.assembly.ports_of(part).all(|end| self.exits(end).next().is_none());
        (0..self.assembly.parts.len()).filter(is_on_siding).count()
    }

    pub fn is_round_trip(&self) -> bool {
        let Ok(components) = self.strong_components(|| Ok::<(), Infallible>(()));
        let mut component_of = vec![None; self.port_bound()];
        for (component, entries) in components.parts().enumerate() {
            for entry in entries {
                component_of[entry.index()] = Some(component);
            }
        }
        // The component in which a train can run a route this way and come round to it again.
        let circuit = |entry: Port, exit: Port| {
            let next = self.mate(exit)?;
            component_of[entry.index()].filter(|&component| component_of[next.index()] == Some(component))
        };
        let mut routes = self.used_ports().flat_map(|entry| self.exits(entry).map(move |exit| (entry, exit)));
        // The same trip backwards is a round trip too, so the direction of the first route is ours to choose.
        let Some(trip) = routes.next().and_then(|(entry, exit)| circuit(entry, exit)) else { return false };
        routes.all(|(a, b)| circuit(a, b) == Some(trip) || circuit(b, a) == Some(trip))
    }
}

impl Network for MainLine<'_> {
    fn port_bound(&self) -> usize {
        self.assembly.port_bound()
    }

    fn exits(&self, from: Port) -> impl Iterator<Item = Port> {
        let is_open = move |end: Port| !self.blind.contains(end.index());
        self.assembly.exits(from).filter(move |&exit| is_open(from) && is_open(exit))
    }

    fn mate(&self, port: Port) -> Option<Port> {
        self.assembly.mate(port)
    }
}
