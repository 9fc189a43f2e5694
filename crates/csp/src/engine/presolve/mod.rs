//! Reasoning about several constraints at once, before the search.
//!
//! Nothing here changes the model or removes a solution, so it serves counting as well as optimising. `refutation`
//! tries `counting` and `equations`; `projection` bounds variables that have no bounds; and the relaxation builds on
//! `aliases`, `at_most_one` and `flow`.

pub(crate) mod aliases;
pub(crate) mod at_most_one;
pub(crate) mod counting;
pub(crate) mod effort;
pub(crate) mod equations;
pub(crate) mod flow;
pub(crate) mod form;
pub(crate) mod projection;
pub(crate) mod refutation;
