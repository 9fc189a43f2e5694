//! Whether a draft with every end joined is sound, and how good it is.

use super::draft::Draft;
use super::request::Design;
use crate::layout::model::assembly::Assembly;
use crate::layout::model::contacts::CLEARANCE;
use crate::layout::model::inventory::Inventory;
use crate::layout::model::piece::Piece;
use crate::layout::model::pose::Pose;
use crate::layout::model::shape::Contact;

/// What it is worth, in pieces, that one track passes over another.
const BRIDGE_WORTH: f64 = 0.5;
/// What it costs, in pieces, that a joint is bent to its limit.
const STRAIN_COST: f64 = 0.3;
/// What a support costs, as a share of that.
const SUPPORT_SHARE: f64 = 0.15;

/// A sound layout: closed, clear of itself and on the floor.
#[derive(Clone)]
pub(super) struct Scored {
    pub draft: Draft,
    pub has_bridge: bool,
    /// What its pieces and its bridge are worth.
    pub worth: f64,
    /// That, less a little for strain and supports.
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
    /// The weight of a piece that is owned, and of one that would have to be bought.
    owned_weight: f64,
    bought_weight: f64,
}

impl<'a> Scorer<'a> {
    pub fn new(design: &'a Design, stock: &'a Inventory) -> Self {
        let may_buy = stock.total() > design.inventory.total();
        let (owned_weight, bought_weight) = match (may_buy, design.uses_all) {
            (false, _) => (1.0, 0.0),
            // Any layout will do, so buying little is nearly all that counts.
            (true, false) => (0.1, -2.0),
            // It pays to buy a piece or two, to work in one that is owned.
            (true, true) => (3.0, -1.0),
        };
        Self { design, stock, owned_weight, bought_weight }
    }

    /// Spreads a draft's gaps, and scores it if it is then sound.
    pub fn score(&self, mut draft: Draft) -> Option<Scored> {
        let assembly = &mut draft.assembly;
        if !assembly.settle() || self.design.floor.is_some_and(|floor| !floor.holds(assembly.bounds(Pose::ORIGIN))) {
            return None;
        }
        assembly.ground();
        let mut has_bridge = false;
        for (_, contact) in assembly.contacts(CLEARANCE) {
            if contact == Contact::Collision {
                return None;
            }
            has_bridge = true;
        }
        let worth = self.worth_of_pieces(&draft) + BRIDGE_WORTH * self.owned_weight * f64::from(has_bridge);
        let score = worth - cost_of_building(&draft.assembly);
        Some(Scored { draft, has_bridge, worth, score })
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

fn cost_of_building(assembly: &Assembly) -> f64 {
    let strain = assembly.gap().angle / assembly.catalogue.play().angle().max(0.01);
    STRAIN_COST * (strain + SUPPORT_SHARE * assembly.supports().count() as f64)
}
