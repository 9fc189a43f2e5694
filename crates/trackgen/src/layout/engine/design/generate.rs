//! Layouts from the pieces that are owned.

use super::request::Design;
use super::search::Search;
use crate::layout::model::inventory::Inventory;
use crate::layout::model::layout::Layout;
use search_support::{Budget, Outcome, StopReason};

/// A closed layout with as many of the pieces as the search can use.
///
/// It is the quickest way from a box to a plan. [`design_with`] takes a budget, and [`Design`] has the options.
///
/// ```
/// use trackgen::layout::{Catalogue, Inventory, design};
///
/// let inventory = Inventory::parse(&Catalogue::brio(), "E=8,D=2")?;
/// let oval = design(&inventory, 1).into_result()?;
/// assert_eq!(oval.floor().to_string(), "660x444");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn design(inventory: &Inventory, seed: u64) -> Outcome<Layout> {
    design_with(inventory, seed, &Budget::default())
}

/// A closed layout with as many of the pieces as the search can use within a budget. The same seed gives the same one.
///
/// A search that reaches a limit or is cancelled gives the best layout that it has, and has stopped only if it has
/// none. The answer is `Impossible` only if there is an [`Obstacle`](crate::layout::Obstacle).
///
/// ```
/// use trackgen::layout::{Catalogue, Inventory, design_with};
/// use trackgen::{Budget, StopReason};
///
/// let inventory = Inventory::parse(&Catalogue::brio(), "E=8,D=2")?;
/// let hurried = design_with(&inventory, 1, &Budget::default().with_work_limit(10));
/// assert_eq!(hurried.stop_reason(), Some(StopReason::WorkLimit));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn design_with(inventory: &Inventory, seed: u64, budget: &Budget) -> Outcome<Layout> {
    first_of(Design::new(inventory.clone()).with_seed(seed).generate_with(budget))
}

/// The one layout of a search for one, even if it was stopped.
pub(super) fn first_of(outcome: Outcome<Vec<Layout>, Vec<Layout>>) -> Outcome<Layout> {
    match outcome {
        Outcome::Found(mut layouts) => Outcome::Found(layouts.swap_remove(0)),
        Outcome::Impossible => Outcome::Impossible,
        Outcome::Stopped { reason, mut partial } => {
            partial.pop().map_or(Outcome::Stopped { reason, partial: () }, Outcome::Found)
        }
    }
}

impl Design {
    /// The layouts, ranked by pieces used. Among equals, [round trips](Layout::is_round_trip) come first, then those with
    /// a bridge over track, then the fewest supports, the best spread over a room, the most
    /// [interest](Layout::interest) and the least floor.
    ///
    /// The search improves on them until they use every piece, it stops gaining, or the budget runs out. If it then
    /// has too few, or it is cancelled, it has stopped, and hands back those that it has. The answer is `Impossible`
    /// only if there is an [`obstacle`](Self::obstacle).
    ///
    /// A step of work is about one piece tried. A budget that limits neither work nor time gets 15 million, and 50,000
    /// more for each piece of each layout, or four fifths of that in a room; but no more than a hundred layouts' share
    /// is spent without a gain.
    ///
    /// ```
    /// use trackgen::layout::{Catalogue, Design, Inventory};
    /// use trackgen::{Budget, Outcome};
    ///
    /// // Eight curves make a circle and nothing else.
    /// let design = Design::new(Inventory::parse(&Catalogue::brio(), "E=8")?).with_count(2);
    /// let outcome = design.generate_with(&Budget::default().with_work_limit(300_000));
    /// assert!(matches!(outcome, Outcome::Stopped { partial, .. } if partial.len() == 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn generate_with(&self, budget: &Budget) -> Outcome<Vec<Layout>, Vec<Layout>> {
        let request = self.with_lent_buffer();
        let mut search = Search::new(&request, self.inventory.catalogue(), self.count, budget);
        let end = match request.find_obstacle(&mut search.meter) {
            Ok(Some(_)) => return Outcome::Impossible,
            Ok(None) => search.run(&request.inventory),
            Err(reason) => Err(reason),
        };
        let has_enough = search.shortlist.is_full();
        let layouts = search.shortlist.into_ranked();
        match end {
            Err(reason) if !has_enough || reason == StopReason::Cancelled => {
                Outcome::Stopped { reason, partial: layouts }
            }
            _ => Outcome::Found(layouts),
        }
    }
}
