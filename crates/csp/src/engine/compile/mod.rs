//! Turns a model into an engine, choosing the cheapest form for each constraint.

pub(crate) mod choices;
pub(crate) mod compiler;
pub(crate) mod globals;
pub(crate) mod linear;
pub(crate) mod logistics;
pub(crate) mod restrictions;
pub(crate) mod schedules;
pub(crate) mod unbounded;
