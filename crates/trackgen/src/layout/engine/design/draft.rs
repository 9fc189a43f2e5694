//! A layout in the making, and the pieces that it leaves in the box.

use crate::layout::model::assembly::Assembly;
use crate::layout::model::catalogue::Catalogue;
use crate::layout::model::contacts::CLEARANCE;
use crate::layout::model::inventory::Inventory;
use crate::layout::model::piece::PieceId;
use crate::layout::model::port::{end_of, part_of, port};
use crate::layout::model::pose::Pose;
use crate::layout::model::shape::Contact;
use crate::layout::model::step::Step;
use crate::network::{Network, Port};
use search_support::random::Rng;

#[derive(Clone)]
pub(super) struct Draft {
    pub assembly: Assembly,
    /// By piece.
    spare: Vec<u32>,
}

impl Draft {
    pub fn new(stock: &Inventory) -> Self {
        Self { assembly: Assembly::new(stock.catalogue()), spare: stock.counts.clone() }
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.assembly.catalogue
    }

    /// How many pieces are laid.
    pub fn len(&self) -> usize {
        self.assembly.parts.len()
    }

    /// How many of a piece are still in the box.
    pub fn spare(&self, piece: PieceId) -> u32 {
        self.spare[piece.index()]
    }

    /// How many pieces with two ends are still in the box.
    pub fn spare_two_ended(&self) -> usize {
        let two_ended = self.catalogue().pieces().filter(|piece| piece.is_two_ended());
        two_ended.map(|piece| self.spare(piece.id) as usize).sum()
    }

    /// Lays the first piece, and returns its exit.
    pub fn start(&mut self, pose: Pose, step: &Step) -> Port {
        self.spare[step.piece.index()] -= 1;
        self.assembly.lay(pose, step)
    }

    /// Adds a piece and returns its exit, if there is one to spare. It may run into others.
    pub fn attach(&mut self, from: Port, step: &Step) -> Option<Port> {
        let spare = &mut self.spare[step.piece.index()];
        *spare = spare.checked_sub(1)?;
        Some(self.assembly.attach(from, step))
    }

    /// Adds a piece and returns its exit, if there is one to spare and room for it. It may touch the piece of `meets`.
    pub fn extend(&mut self, from: Port, step: &Step, meets: Option<Port>) -> Option<Port> {
        let exit = self.attach(from, step)?;
        let is_neighbour =
            |other| self.assembly.touches(from, other) || meets.is_some_and(|end| self.assembly.touches(end, other));
        if self.collides(part_of(exit), is_neighbour) {
            self.remove(part_of(exit));
            return None;
        }
        Some(exit)
    }

    fn collides(&self, part: usize, is_neighbour: impl Fn(usize) -> bool) -> bool {
        let hits = |other| self.assembly.contact(other, part, CLEARANCE) == Contact::Collision;
        self.assembly.near(part).any(|other| !is_neighbour(other) && hits(other))
    }

    /// Puts back all but the first `length` pieces.
    pub fn truncate(&mut self, length: usize) {
        for part in (length..self.len()).rev() {
            self.remove(part);
        }
    }

    fn remove(&mut self, part: usize) {
        self.spare[self.assembly.parts[part].piece.index()] += 1;
        self.assembly.remove(part);
    }

    /// Opens a random joint, and takes out up to `most` two-ended pieces beside it, but never the draft's last piece.
    /// Returns how many it took.
    pub fn cut(&mut self, most: usize, rng: &mut Rng) -> usize {
        let most = most.min(self.len() - 1);
        let part = rng.index(self.len());
        let start = port(part, rng.index(self.assembly.piece(part).end_count().into()) as u8);
        let mut taken = Vec::new();
        // Go one way from the joint as far as a junction or a buffer, and then the other.
        for mut next in [self.assembly.mate(start), Some(start)] {
            while let Some(entry) = next
                && taken.len() < most
                && self.assembly.piece(part_of(entry)).is_two_ended()
                && !taken.contains(&part_of(entry))
            {
                taken.push(part_of(entry));
                next = self.assembly.mate(port(part_of(entry), 1 - end_of(entry)));
            }
        }
        self.assembly.unjoin(start);
        let count = taken.len();
        self.take_out(taken);
        count
    }

    /// Puts these parts back in the box.
    pub fn take_out(&mut self, mut parts: Vec<usize>) {
        // Removing a part renumbers the last one, so the highest numbers go first.
        parts.sort_unstable();
        for &part in parts.iter().rev() {
            self.remove(part);
        }
    }
}
