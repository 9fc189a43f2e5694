//! Which parts of an assembly collide, and which pass over each other.

use super::assembly::Assembly;
use super::port::part_of;
use super::pose::{EXACT, distance};
use super::shape::Contact;
use crate::network::{Network, Port};

/// A designed layout leaves this much between pieces that are not joined, in millimetres. A layout that is only being
/// checked may overlap by as much, since slabs follow curves only roughly.
pub(crate) const CLEARANCE: f64 = 1.0;

impl Assembly {
    /// The earlier parts whose circles come near this one's.
    pub fn near(&self, part: usize) -> impl Iterator<Item = usize> {
        let circle = self.parts[part].circle;
        let earlier = self.parts[..part].iter().enumerate();
        earlier.filter(move |(_, other)| circle.is_near(other.circle, CLEARANCE)).map(|(other, _)| other)
    }

    /// How two parts meet, when they must be `margin` apart.
    pub fn contact(&self, a: usize, b: usize, margin: f64) -> Contact {
        let headroom = self.catalogue.system.headroom.unwrap_or(f64::INFINITY);
        self.shape(a).contact(self.parts[a].pose, self.shape(b), self.parts[b].pose, margin, headroom)
    }

    /// The pairs of parts that collide or pass over each other, when they must be `margin` apart.
    pub fn contacts(&self, margin: f64) -> impl Iterator<Item = ([usize; 2], Contact)> {
        // The corners of a bent joint overlap.
        let margin_at_joint = -CLEARANCE - self.catalogue.width() / 2.0 * self.catalogue.play.angle().to_radians();
        let pairs = (0..self.parts.len()).flat_map(|part| self.near(part).map(move |other| [other, part]));
        let with_contact = move |[a, b]: [usize; 2]| {
            let margin = if self.are_neighbours(a, b) { margin_at_joint } else { margin };
            ([a, b], self.contact(a, b, margin))
        };
        pairs.map(with_contact).filter(|&(_, contact)| contact != Contact::Apart)
    }

    pub fn has_collision(&self, margin: f64) -> bool {
        self.contacts(margin).any(|(_, contact)| contact == Contact::Collision)
    }

    fn are_neighbours(&self, a: usize, b: usize) -> bool {
        self.parts[a].mates.iter().flatten().any(|&mate| self.touches(mate, b))
    }

    /// Whether any piece that is joined to this end must touch a part: the end's own, or one that is joined right beside
    /// it, as on Brio's curved crossing.
    pub fn touches(&self, end: Port, part: usize) -> bool {
        let is_beside = |other: Port| {
            self.mate(other).is_some_and(|mate| part_of(mate) == part)
                && distance(self.local_pose(end).point(), self.local_pose(other).point())
                    < self.catalogue.width() - EXACT
        };
        part_of(end) == part || self.piece(part_of(end)).is_junction() && self.ports_of(part_of(end)).any(is_beside)
    }
}
