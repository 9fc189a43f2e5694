//! Sidings. One has no loop to close, so any pieces will do for it, and it takes up those that fit nowhere else.
//!
//! The search ends every siding with a buffer, so that no draft has a loose end. Where a siding may be left open, the box
//! is lent a buffer, which is taken off the finished layout.

use super::draft::Draft;
use super::link::Linker;
use super::request::Design;
use crate::goal::Goal;
use crate::layout::model::assembly::Assembly;
use crate::layout::model::catalogue::Catalogue;
use crate::layout::model::piece::{Gender, Piece, PieceId};
use crate::layout::model::port::{end_of, part_of, port};
use crate::network::Network;
use itertools::Itertools;
use search_support::StopReason;
use std::cmp::Ordering;

/// The most pieces that one edit takes off the end of a siding, and the most that it puts back.
const MAX_RELAID: usize = 3;

impl Linker<'_> {
    /// Takes off a buffer and a few pieces before it, and lays others.
    pub fn relay_siding(&mut self, draft: &Draft) -> Result<Option<Draft>, StopReason> {
        self.meter.spend(4 + draft.len() as u64 / 4)?;
        Ok(self.relaid_siding(draft.clone()))
    }

    fn relaid_siding(&mut self, mut draft: Draft) -> Option<Draft> {
        let buffer = *self.rng.choose(&draft.assembly.buffers().collect_vec())?;
        let (catalogue, kind) = (draft.catalogue().clone(), draft.assembly.parts[buffer].piece);
        let mut taken = vec![buffer];
        let mut behind = draft.assembly.mate(port(buffer, 0))?;
        for _ in 0..self.rng.index(MAX_RELAID + 1) {
            if draft.assembly.piece(part_of(behind)).is_two_ended() {
                taken.push(part_of(behind));
                behind = draft.assembly.mate(port(part_of(behind), 1 - end_of(behind)))?;
            }
        }
        draft.take_out(taken);
        let end = draft.assembly.loose_ports().next()?;
        let pieces = self.rng.index(MAX_RELAID + 1);
        self.lead_to(&mut draft, end, pieces, catalogue.get(kind))?;
        Some(draft)
    }
}

impl Design {
    /// The request that the search works on. If a switch would be left over for want of a buffer, and its siding may be
    /// open, the box has one more piece than its catalogue knows: the lent buffer.
    pub(super) fn with_lent_buffer(&self) -> Self {
        let owned = &self.inventory;
        let has_odd_switch = owned.sum(|piece| u32::from(piece.is_junction() && piece.has_odd_ends())) % 2 == 1;
        let on_junctions =
            |gender: Gender| owned.sum(|piece| if piece.is_junction() { piece.ends_of_gender(gender) } else { 0 });
        let gender = match on_junctions(Gender::Peg).cmp(&on_junctions(Gender::Socket)) {
            Ordering::Greater => Some(Gender::Socket),
            Ordering::Less => Some(Gender::Peg),
            Ordering::Equal => None,
        };
        let has_buffer = owned.kinds().any(|piece| piece.is_buffer() && piece.gender(0) == gender);
        if !self.allows_open_siding || !has_odd_switch || has_buffer || self.goal == Goal::StronglyConnected {
            return self.clone();
        }
        let catalogue = owned.catalogue();
        let lent = PieceId(catalogue.pieces().len() as u16);
        let mut inventory = owned.in_catalogue(catalogue.with_piece(Piece::buffer(lent, gender, catalogue.width())));
        match inventory.add(lent, 1) {
            Ok(()) => Self { inventory, ..self.clone() },
            // A box at its limit is left as it is.
            Err(_) => self.clone(),
        }
    }
}

/// A draft's assembly with only the pieces of the user's own catalogue.
pub(super) fn without_lent_buffer(mut assembly: Assembly, own: &Catalogue) -> Assembly {
    if let Some(lent) = assembly.parts.iter().position(|part| part.piece.index() >= own.pieces().len()) {
        assembly.remove(lent);
    }
    assembly.catalogue = own.clone();
    assembly
}
