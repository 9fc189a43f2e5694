//! The request to count or list loops.

use super::search::LoopSearch;
use crate::layout::model::inventory::Inventory;
use crate::layout::model::layout::Layout;
use search_support::meter::Meter;
use search_support::{Budget, Count, StopReason};

/// Why [`Loops::new`] cannot list the loops of an inventory.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LoopsError {
    /// The piece of this name has more than two ends.
    #[error("loops are counted for pieces with two ends, and {0} has more")]
    Junction(String),
    /// The piece of this name has only one end.
    #[error("loops are counted for pieces with two ends, and {0} has one")]
    Buffer(String),
    /// There are 2^64 ways or more to choose some of the pieces.
    #[error("there are too many kinds of piece to count their loops")]
    TooVaried,
}

/// The loops that use every piece of an inventory and close exactly, whatever the play.
///
/// Use it to learn all that a small box without switches can make. Its time grows exponentially with the pieces; for
/// a large box, or one with switches, [`Design`](crate::layout::Design) finds a few good layouts.
///
/// Two loops are the same if they differ only in where they start, in direction, by a mirror, or in which way their
/// pegs point. A step of work is one piece tried.
///
/// ```
/// use trackgen::Budget;
/// use trackgen::layout::{Catalogue, Inventory, Loops};
///
/// let loops = Loops::new(Inventory::parse(&Catalogue::duplo(), "curve=12,straight=4")?)?;
/// assert_eq!(loops.count_with(&Budget::default()).exact(), Some(4));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Loops {
    inventory: Inventory,
    allows_overlap: bool,
}

impl Loops {
    /// Asks for the loops that do not collide with themselves.
    ///
    /// # Errors
    /// If the box has a switch, a crossing or a buffer, or [very many kinds](LoopsError::TooVaried) of piece.
    pub fn new(inventory: Inventory) -> Result<Self, LoopsError> {
        if let Some(junction) = inventory.kinds().find(|piece| piece.is_junction()) {
            return Err(LoopsError::Junction(junction.name().into()));
        }
        if let Some(buffer) = inventory.kinds().find(|piece| piece.is_buffer()) {
            return Err(LoopsError::Buffer(buffer.name().into()));
        }
        // The search writes any choice of the pieces as one number.
        let choices = inventory.iter().try_fold(1u64, |product, (_, count)| product.checked_mul(u64::from(count) + 1));
        if choices.is_none() {
            return Err(LoopsError::TooVaried);
        }
        Ok(Self { inventory, allows_overlap: false })
    }

    /// With `true`, takes in the loops that run through themselves, as published counts do. Those cannot be built.
    pub fn with_overlap(self, allows_overlap: bool) -> Self {
        Self { allows_overlap, ..self }
    }

    /// How many there are, or how many had been counted when the budget ran out.
    pub fn count_with(&self, budget: &Budget) -> Count {
        let mut count = 0;
        let end = self.search(Meter::new(budget)).and_then(|mut search| {
            while search.next_loop()?.is_some() {
                count += 1;
            }
            Ok(())
        });
        match end {
            Ok(()) => Count::Exact(count),
            Err(reason) => Count::Stopped { reason, at_least: count },
        }
    }

    /// Each of them, lazily. If the budget runs out, the last item says why.
    ///
    /// ```
    /// use trackgen::Budget;
    /// use trackgen::layout::{Catalogue, Inventory, Loops};
    ///
    /// let loops = Loops::new(Inventory::parse(&Catalogue::duplo(), "curve=12,straight=4")?)?;
    /// for layout in loops.layouts_with(&Budget::default()) {
    ///     let layout = layout?;
    ///     assert!(layout.is_closed() && layout.pieces().len() == 16);
    /// }
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn layouts_with(&self, budget: &Budget) -> impl Iterator<Item = Result<Layout, StopReason>> + use<> {
        // It is taken away once a stop has been reported.
        let mut search = Some(self.search(Meter::new(budget)));
        std::iter::from_fn(move || {
            let next = match search.as_mut()? {
                Ok(running) => running.next_layout(),
                Err(reason) => Err(*reason),
            };
            if next.is_err() {
                search = None;
            }
            next.transpose()
        })
    }

    /// Whether there is a loop at all.
    pub(crate) fn exist(&self, meter: Meter) -> Result<bool, StopReason> {
        Ok(self.search(meter)?.next_loop()?.is_some())
    }

    fn search(&self, meter: Meter) -> Result<LoopSearch, StopReason> {
        LoopSearch::new(&self.inventory, self.allows_overlap, meter)
    }
}
