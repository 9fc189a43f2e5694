//! Whether a draft with every end joined is sound, and how good it is.

use super::draft::Draft;
use super::request::Design;
use super::space::Space;
use crate::layout::model::assembly::Assembly;
use crate::layout::model::contacts::CLEARANCE;
use crate::layout::model::inventory::Inventory;
use crate::layout::model::main_line::MainLine;
use crate::layout::model::piece::Piece;
use crate::layout::model::pose::{EXACT, Pose};
use crate::layout::model::shape::Contact;

/// What it is worth, in pieces, that a train can make a round trip.
const ROUND_TRIP_WORTH: f64 = 3.0;
/// What it is worth, in pieces, that one track passes over another.
const BRIDGE_WORTH: f64 = 0.5;
/// The most worth that supports take away. It is less than a bridge's, and both together are less than a piece's, so
/// that supports only decide between layouts that are otherwise as good.
const MAX_SUPPORT_LOSS: f64 = 0.4;
/// A layout with no more supports than this for each ramp is not worth improving for their sake.
const FEW_SUPPORTS_PER_RAMP: usize = 2;

// These costs, in pieces, steer the annealing. They do not change what a layout is worth.
/// For a joint that is bent to its limit.
const STRAIN_COST: f64 = 0.3;
const SUPPORT_COST: f64 = 0.12;
/// For each piece by which the sidings, with their buffers, are longer or shorter than [`IDEAL_SIDING`] each.
const SIDING_COST: f64 = 0.5;
const IDEAL_SIDING: usize = 3;
/// For each width of the track by which the floor of a room is, on average, remote from it.
const REMOTENESS_COST: f64 = 3.0;

/// A sound layout: closed, clear of itself, on the floor, and with enough supports.
#[derive(Clone)]
pub(super) struct Scored {
    pub draft: Draft,
    /// Whether one track passes over another.
    pub has_bridge: bool,
    pub is_round_trip: bool,
    pub has_few_supports: bool,
    /// How far the floor of the room is from it on average, in widths of the track; 0 if there is no room.
    pub remoteness: f64,
    /// What its pieces, its round trip and its bridge are worth, less a little for supports.
    pub worth: f64,
    /// That, less the costs that steer the annealing.
    pub score: f64,
}

impl Scored {
    pub fn beats(&self, other: &Self) -> bool {
        (self.worth, self.score) > (other.worth, other.score)
    }
}

/// Judges drafts for one request.
pub(super) struct Scorer<'a> {
    design: &'a Design,
    stock: &'a Inventory,
    space: Option<&'a Space>,
    remoteness_cost: f64,
    /// The weight of a piece that is owned, and of one that would have to be bought.
    owned_weight: f64,
    bought_weight: f64,
}

impl<'a> Scorer<'a> {
    pub fn new(design: &'a Design, stock: &'a Inventory, space: Option<&'a Space>, spreads: bool) -> Self {
        let may_buy = stock.total() > design.inventory.total();
        let (owned_weight, bought_weight) = match (may_buy, design.uses_all) {
            (false, _) => (1.0, 0.0),
            // Any layout will do, so buying little is nearly all that counts.
            (true, false) => (0.1, -2.0),
            // It pays to buy a piece or two, to work in one that is owned.
            (true, true) => (3.0, -1.0),
        };
        let remoteness_cost = if spreads { REMOTENESS_COST } else { 0.0 };
        Self { design, stock, space, remoteness_cost, owned_weight, bought_weight }
    }

    /// Spreads a draft's gaps, and scores it if it is then sound.
    pub fn score(&self, mut draft: Draft) -> Option<Scored> {
        let assembly = &mut draft.assembly;
        if !assembly.settle() || !self.has_room_for(assembly) {
            return None;
        }
        assembly.ground();
        let assembly = &draft.assembly;
        let supports = assembly.supports().count();
        let lacks_supports = self.design.inventory.supports().is_some_and(|owned| supports > owned as usize);
        if lacks_supports || assembly.buffers().any(|part| assembly.parts[part].pose.z > EXACT) {
            return None;
        }
        let mut has_bridge = false;
        for (_, contact) in assembly.contacts(CLEARANCE) {
            if contact == Contact::Collision {
                return None;
            }
            has_bridge = true;
        }
        let main_line = MainLine::of(assembly);
        let is_round_trip = main_line.is_round_trip();
        let ramps = (0..draft.len()).filter(|&part| assembly.piece(part).is_ramp()).count();
        let has_few_supports = supports <= FEW_SUPPORTS_PER_RAMP * ramps;

        let support_loss = MAX_SUPPORT_LOSS * supports as f64 / (supports + 1) as f64;
        let merits = ROUND_TRIP_WORTH * f64::from(is_round_trip) + BRIDGE_WORTH * f64::from(has_bridge) - support_loss;
        let worth = self.worth_of_pieces(&draft) + self.owned_weight * merits;
        let remoteness = self.space.map_or(0.0, |space| space.remoteness(assembly) / assembly.catalogue.width());
        let score = worth - steering_cost(assembly, &main_line, supports) - self.remoteness_cost * remoteness;
        Some(Scored { draft, has_bridge, is_round_trip, has_few_supports, remoteness, worth, score })
    }

    fn has_room_for(&self, assembly: &Assembly) -> bool {
        self.design.floor.is_none_or(|floor| floor.holds(assembly.bounds(Pose::ORIGIN)))
            && self.space.is_none_or(|space| space.holds_all(assembly))
    }

    fn worth_of_pieces(&self, draft: &Draft) -> f64 {
        let worth_of_kind = |(piece, in_stock): (&Piece, u32)| {
            let (used, owned) = (in_stock - draft.spare(piece.id), self.design.inventory.count_of(piece.id));
            let bought = used.saturating_sub(owned);
            self.owned_weight * worth_of(piece) * f64::from(used.min(owned)) + self.bought_weight * f64::from(bought)
        };
        self.stock.iter().map(worth_of_kind).sum()
    }
}

fn steering_cost(assembly: &Assembly, main_line: &MainLine<'_>, supports: usize) -> f64 {
    let strain = assembly.gap().angle / assembly.catalogue.play().angle().max(0.01);
    let siding_misfit = match assembly.buffers().count() {
        0 => 0,
        sidings => main_line.siding_pieces().abs_diff(IDEAL_SIDING * sidings),
    };
    STRAIN_COST * strain + SUPPORT_COST * supports as f64 + SIDING_COST * siding_misfit as f64
}

/// Pieces that are hard to work in are worth more, so that they are kept.
fn worth_of(piece: &Piece) -> f64 {
    let is_adaptor = piece.gender(0).is_some() && piece.has_like_ends();
    if piece.is_junction() {
        4.0
    } else if is_adaptor || piece.is_ramp() {
        1.4
    } else {
        1.0
    }
}
