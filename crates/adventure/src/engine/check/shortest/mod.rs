//! Shorter walkthroughs, and the proof that one is shortest.

mod crossings;
mod lower_bound;
pub(super) mod shortener;
