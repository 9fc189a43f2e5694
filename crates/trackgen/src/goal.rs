//! What both kinds of design ask of a track.

/// How well a track must hang together. Neither goal allows a loose end.
///
/// Give one to [`tiles::Design::with_goal`](crate::tiles::Design::with_goal) or to
/// [`layout::Design::with_goal`](crate::layout::Design::with_goal). Ask for strong connectivity if a train that cannot
/// reverse must be able to get everywhere; that takes splits or switches.
///
/// ```
/// use trackgen::Budget;
/// use trackgen::tiles::{Design, Goal, Size};
///
/// // Few of the connected tracks of 3x3 tiles can turn a train round.
/// let design = Design::new(Size::new(3, 3)?);
/// let count = |goal| design.clone().with_goal(goal).count_with(&Budget::default()).exact();
/// assert_eq!(count(Goal::Connected), Some(249));
/// assert_eq!(count(Goal::StronglyConnected), Some(10));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// One component.
    #[default]
    Connected,
    /// A train can run every part both ways without reversing.
    StronglyConnected,
}
