//! Simple proofs that a request cannot be met.

use crate::tiles::model::grid::{Cell, End};
use crate::tiles::model::tile::Piece;

/// A reason why no track meets a request.
///
/// When a search answers `Impossible`, ask [`Design::obstacle`](crate::tiles::Design::obstacle) for one to show the
/// user.
///
/// ```
/// use trackgen::tiles::{Design, Obstacle, Size, Supply};
///
/// let design = Design::new(Size::new(3, 2)?).with_supply(Supply::Fixed("curve=5,lsplit=1".parse()?));
/// assert_eq!(design.obstacle(), Some(Obstacle::OddSplits));
/// assert_eq!(Obstacle::OddSplits.to_string(), "an odd number of splits always leaves a loose end");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Obstacle {
    /// A side of the grid is 1.
    #[error("track cannot turn round in a grid one cell wide")]
    TooNarrow,
    /// A fixed set has more or fewer pieces than the grid has cells without a barrier.
    #[error("the grid needs exactly {needed} pieces, blanks included, but the set has {pieces}")]
    WrongTotal {
        /// The cells without a barrier.
        needed: u64,
        /// The pieces in the set.
        pieces: u64,
    },
    /// More of this piece are pinned than a fixed set holds.
    #[error("more {0} pieces are pinned than the set holds")]
    PinnedNotInSet(Piece),
    /// Ends meet in pairs, and only splits have an odd number of them.
    #[error("an odd number of splits always leaves a loose end")]
    OddSplits,
    /// An exit is an end too.
    #[error("splits and exits that add up to an odd number always leave a loose end")]
    OddSplitsAndExits,
    /// A line without splits has two ends, and each split adds at most one.
    #[error("a connected track has at most two more exits than splits")]
    TooManyExits,
    /// The top and bottom rows of a closed track each begin and end with a curve.
    #[error("a closed track needs at least four curves")]
    TooFewCurves,
    /// A loop on a grid has an even length, and an even number of turns.
    #[error("a closed track without splits has an even number of curves and an even number of straights")]
    OddLoop,
    /// Crosses and twocurves use all four edges.
    #[error("crosses and twocurves cannot lie on the border, and there are more of them than cells inside it")]
    TooManyFourWays,
    /// Without splits a train only ever repeats one loop, facing one way.
    #[error("a strongly connected track needs at least two splits")]
    NoSplits,
    /// No track of 2x2 or 3x2 turns a train round.
    #[error("a strongly connected track needs a grid of at least 4x2 or 3x3")]
    TooSmallToTurn,
    /// Track must cross this edge, for a pinned tile or an exit, and cannot.
    #[error("track must cross the {} edge of {}, and can go no further", .0.edge, .0.cell)]
    DeadEnd(End),
    /// Both cells must have track, and nothing can join them.
    #[error("no track can join {0} to {1}")]
    Separated(Cell, Cell),
    /// Barriers and pinned blanks leave no loop.
    #[error("there is no room for a loop")]
    NoRoom,
}
