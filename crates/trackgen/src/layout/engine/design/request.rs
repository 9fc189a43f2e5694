//! What is asked of a layout.

use crate::goal::Goal;
use crate::layout::model::floor::Floor;
use crate::layout::model::inventory::Inventory;

/// A request for layouts: closed, clear of themselves, in one part, and with as many pieces as possible.
///
/// Use it when [`design`](crate::layout::design) is not enough: to fit a floor, to set a goal, or to get several
/// layouts. [`generate_with`](Self::generate_with) searches. If it finds nothing, [`obstacle`](Self::obstacle) may say
/// why, and [`suggest_with`](Self::suggest_with) which pieces to add.
///
/// ```
/// use trackgen::Budget;
/// use trackgen::layout::{Catalogue, Design, Floor, Inventory};
///
/// let inventory = Inventory::parse(&Catalogue::brio(), "E=12,A=4")?;
/// let design = Design::new(inventory).with_floor(Floor::new(1500, 1200)).with_count(3);
/// let layouts = design.generate_with(&Budget::default()).into_result()?;
/// assert_eq!(layouts.len(), 3);
/// assert!(layouts.iter().all(|layout| layout.is_closed() && layout.floor().depth() <= 1200));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Design {
    pub(super) inventory: Inventory,
    pub(super) floor: Option<Floor>,
    pub(super) goal: Goal,
    pub(super) uses_all: bool,
    pub(super) count: usize,
    pub(super) seed: u64,
}

impl Design {
    /// Asks for one layout on a floor of any size, with seed 0.
    pub fn new(inventory: Inventory) -> Self {
        Self { inventory, floor: None, goal: Goal::default(), uses_all: false, count: 1, seed: 0 }
    }

    /// Makes the layouts fit this floor.
    pub fn with_floor(self, floor: Floor) -> Self {
        Self { floor: Some(floor), ..self }
    }

    /// Says where a train must be able to go. By default it gets everywhere if it may reverse; with
    /// [`Goal::StronglyConnected`] it runs every route both ways without reversing.
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// With `true`, takes only a layout that leaves nothing in the box. Otherwise fewer pieces will do.
    pub fn with_every_piece(self, uses_all: bool) -> Self {
        Self { uses_all, ..self }
    }

    /// Asks for this many layouts of different shapes, and at least one.
    pub fn with_count(self, count: usize) -> Self {
        Self { count: count.max(1), ..self }
    }

    /// Chooses among the layouts: the same seed gives the same ones.
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}
