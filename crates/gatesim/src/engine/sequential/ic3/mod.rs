//! IC3, also known as property-directed reachability. `search` has the idea.

mod frames;
mod generalise;
mod lift;
pub(super) mod search;
