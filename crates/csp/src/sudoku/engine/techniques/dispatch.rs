//! Runs the function of each technique.

use super::chains::shapes;
use super::finder::{Finder, Flow, Query};
use super::fish::{self, Fins};
use super::{cages, colouring, direct, forcing, leftovers, singles, subsets, uniqueness, wings};
use crate::sudoku::model::candidates::Candidates;
use crate::sudoku::model::cell_set::CellSet;
use crate::sudoku::model::marks::Marks;
use crate::sudoku::model::position::Position;
use crate::sudoku::model::step::Step;
use crate::sudoku::model::technique::Technique;
use search_support::meter::Meter;
use search_support::{Budget, StopReason};

/// The work that is charged for trying a technique at all.
const WORK_PER_TRY: u64 = 8;

impl Technique {
    /// Every instance, one for each distinct result and set of digits.
    ///
    /// Use it to show a learner all that a technique finds in a position. Of chains, it finds the shortest between each
    /// two ends.
    ///
    /// # Errors
    /// If the budget runs out.
    ///
    /// ```
    /// use csp::Budget;
    /// use csp::sudoku::{Candidates, Technique};
    ///
    /// let candidates: Candidates = format!("{:.<81}", "123456").parse()?;
    /// let triples = Technique::NakedTriple.instances_with(&candidates, &Budget::default())?;
    /// assert_eq!(triples[0].removed().count(), 18);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn instances_with(self, candidates: &Candidates, budget: &Budget) -> Result<Vec<Step>, StopReason> {
        self.steps(&candidates.position(), &Query::ALL, &mut Meter::new(budget))
    }

    /// Every instance, or else the first or the shortest chain, as the query asks.
    pub(in crate::sudoku::engine) fn steps<C: CellSet>(
        self,
        position: &Position<C>,
        query: &Query<C>,
        meter: &mut Meter,
    ) -> Result<Vec<Step>, StopReason> {
        if self.needs_cages() && position.layout.cages.is_empty() {
            return Ok(Vec::new());
        }
        meter.spend(WORK_PER_TRY * Marks::<C>::SCALE as u64)?;
        let mut finder = Finder::new(self, position, query, meter);
        let flow = self.find(&mut finder);
        finder.finish(flow)
    }

    fn find<C: CellSet>(self, finder: &mut Finder<C>) -> Flow {
        match self {
            Self::FullHouse => singles::full_house(finder),
            Self::HiddenSingle => singles::hidden(finder),
            Self::DirectPointing => direct::pointing(finder),
            Self::DirectClaiming => direct::claiming(finder),
            Self::DirectHiddenPair => direct::hidden(finder, 2),
            Self::DirectHiddenTriple => direct::hidden(finder, 3),
            Self::CageCombination => cages::combination(finder),
            Self::LockedCage => cages::locked(finder),
            Self::Innies => cages::innies(finder),
            Self::Outies => cages::outies(finder),
            Self::LawOfLeftovers => leftovers::find(finder),
            Self::NakedSingle => singles::naked(finder),
            Self::Pointing => subsets::pointing(finder),
            Self::Claiming => subsets::claiming(finder),
            Self::NakedPair => subsets::naked(finder, 2),
            Self::XWing => fish::find(finder, 2, Fins::None),
            Self::HiddenPair => subsets::hidden(finder, 2),
            Self::FinnedXWing => fish::find(finder, 2, Fins::Finned),
            Self::SashimiXWing => fish::find(finder, 2, Fins::Sashimi),
            Self::NakedTriple => subsets::naked(finder, 3),
            Self::Swordfish => fish::find(finder, 3, Fins::None),
            Self::HiddenTriple => subsets::hidden(finder, 3),
            Self::Skyscraper => shapes::skyscraper(finder),
            Self::TwoStringKite => shapes::kite(finder),
            Self::FinnedSwordfish => fish::find(finder, 3, Fins::Finned),
            Self::SashimiSwordfish => fish::find(finder, 3, Fins::Sashimi),
            Self::TurbotFish => shapes::turbot_fish(finder),
            Self::GroupedTurbotFish => shapes::grouped_turbot_fish(finder),
            Self::ShortXChain => shapes::short_x_chain(finder),
            Self::XyWing => shapes::xy_wing(finder),
            Self::EmptyRectangle => shapes::empty_rectangle(finder),
            Self::XyzWing => wings::xyz(finder),
            Self::WxyzWing => wings::with_set(finder, 3),
            Self::VwxyzWing => wings::with_set(finder, 4),
            Self::UvwxyzWing => wings::with_set(finder, 5),
            Self::WWing => shapes::w_wing(finder),
            Self::UniqueRectangle => uniqueness::unique_rectangle(finder),
            Self::HiddenRectangle => uniqueness::hidden_rectangle(finder),
            Self::NakedQuad => subsets::naked(finder, 4),
            Self::Jellyfish => fish::find(finder, 4, Fins::None),
            Self::HiddenQuad => subsets::hidden(finder, 4),
            Self::FinnedJellyfish => fish::find(finder, 4, Fins::Finned),
            Self::SashimiJellyfish => fish::find(finder, 4, Fins::Sashimi),
            Self::Bug => uniqueness::bug(finder),
            Self::SimpleColouring => colouring::simple(finder),
            Self::MultiColouring => colouring::multiple(finder),
            Self::XChain => shapes::x_chain(finder),
            Self::XyChain => shapes::xy_chain(finder),
            Self::Aic => shapes::aic(finder),
            Self::GroupedAic => shapes::grouped_aic(finder),
            Self::AlsXz => shapes::als_xz(finder),
            Self::AlsXyWing => shapes::als_xy_wing(finder),
            Self::AlsChain => shapes::als_chain(finder),
            Self::AlsAic => shapes::als_aic(finder),
            Self::ForcingChain => forcing::plain(finder),
            Self::NestedForcingChain => forcing::nested(finder),
        }
    }
}
