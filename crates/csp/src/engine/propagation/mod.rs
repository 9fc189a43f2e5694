//! Draws the consequences of a change, and for a learning search the lesson of a conflict.

pub(crate) mod agenda;
pub(crate) mod analysis;
pub(crate) mod atoms;
pub(crate) mod clauses;
pub(crate) mod cycles;
pub(crate) mod fixpoint;
pub(crate) mod halt;
pub(crate) mod lists;
#[cfg(feature = "parallel")]
pub(crate) mod outbox;
pub(crate) mod peers;
