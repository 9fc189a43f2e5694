//! What a local search shows of itself while it runs.

use crate::tiles::model::track::Track;

/// The state of a local search, as [`Design::generate_watched_with`](crate::tiles::Design::generate_watched_with)
/// shows it.
///
/// Use it to animate a search or to report its progress. The track is only lent, so clone it to keep it.
///
/// ```
/// use trackgen::Budget;
/// use trackgen::tiles::{Design, Method, Size};
///
/// let design = Design::new(Size::new(10, 10)?).with_method(Method::Anneal);
/// let mut loose_ends = Vec::new();
/// design.generate_watched_with(|now| loose_ends.push(now.loose_ends), &Budget::default()).into_result()?;
/// assert!(loose_ends[0] > 0);
/// assert_eq!(loose_ends.last(), Some(&0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Snapshot<'a> {
    /// The track so far.
    pub track: &'a Track,
    /// How many loose ends it has.
    pub loose_ends: usize,
    /// How many of its pieces would have to be others for the counts to be those wanted.
    pub surplus_pieces: u32,
    /// Steps so far, in the unit of [`Budget::with_work_limit`](crate::Budget::with_work_limit).
    pub work: u64,
}

/// The caller's function that is shown each snapshot.
pub(super) type Watch<'a> = &'a mut dyn FnMut(Snapshot<'_>);
