//! Advice on what to buy: the same search, from a larger stock, where each piece that is not owned costs something.

use super::request::Design;
use super::search::Search;
use crate::goal::Goal;
use crate::layout::model::inventory::Inventory;
use crate::layout::model::layout::Layout;
use crate::layout::model::piece::{Gender, Piece};
use itertools::Itertools;
use search_support::{Budget, Outcome};

/// Of a piece with two ends, enough for two circles is on offer, but no more than this.
const MAX_OFFERED: u32 = 48;

/// What a piece is good for, whatever its size.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Role {
    genders: Vec<Option<Gender>>,
    turns: bool,
    is_ramp: bool,
}

impl Role {
    fn of(piece: &Piece) -> Self {
        Self {
            genders: piece.genders.clone(),
            turns: piece.is_junction() || piece.bend() > 0.0,
            is_ramp: piece.is_ramp(),
        }
    }
}

impl Design {
    /// A layout that meets the request with few more pieces, for when [`generate_with`](Self::generate_with) finds
    /// none. Its [`inventory`](Layout::inventory), [`without`](Inventory::without) yours, is what to add.
    ///
    /// It may add more of what the box has; the catalogue's first piece of each sort that it lacks (curve, straight,
    /// and each arrangement of pegs and sockets); and, if there is a floor, the tightest curve. It may turn out to
    /// need nothing. `Impossible` means that even those would not do. A search that reaches a limit or is cancelled
    /// gives the best layout that it has.
    ///
    /// ```
    /// use trackgen::Budget;
    /// use trackgen::layout::{Catalogue, Design, Inventory};
    ///
    /// let owned = Inventory::parse(&Catalogue::brio(), "E=5,A=1")?;
    /// let layout = Design::new(owned.clone()).suggest_with(&Budget::default()).into_result()?;
    /// assert_eq!(layout.inventory().without(&owned).to_string(), "E=3");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn suggest_with(&self, budget: &Budget) -> Outcome<Layout> {
        let stock = self.stock_with_offers();
        let with_stock = Self { inventory: stock.clone(), uses_all: false, ..*self };
        if with_stock.simple_obstacle().is_some() {
            return Outcome::Impossible;
        }
        let mut search = Search::new(self, 1, budget);
        let end = search.run(&stock);
        match search.shortlist.into_ranked().pop() {
            Some(layout) => Outcome::Found(layout),
            None => end.map(|()| None).into(),
        }
    }

    /// The box, and plenty of each piece that might help.
    fn stock_with_offers(&self) -> Inventory {
        let (owned, catalogue) = (&self.inventory, self.inventory.catalogue());
        let has_ramps = owned.kinds().any(Piece::is_ramp);
        let needs_switches = self.goal == Goal::StronglyConnected || self.uses_all && owned.junctions() > 0;
        let is_of_use = |piece: &&Piece| (has_ramps || !piece.is_ramp()) && (needs_switches || !piece.is_junction());

        let one_for_each_role = owned.kinds().chain(catalogue.pieces()).unique_by(|piece| Role::of(piece));
        let two_ended = catalogue.pieces().filter(|piece| !piece.is_junction());
        let tightest = two_ended.min_by(|a, b| b.curvature().total_cmp(&a.curvature()));
        let offered = one_for_each_role.chain(owned.kinds()).chain(tightest.filter(|_| self.floor.is_some()));

        let mut stock = owned.clone();
        for piece in offered.filter(is_of_use).unique_by(|piece| piece.id) {
            let count = if piece.is_junction() { 2 } else { MAX_OFFERED.min(2 * u32::from(catalogue.directions())) };
            // A box at its limit is left as it is.
            let _ = stock.add(piece.id, count);
        }
        stock
    }
}
