//! The searches: a heuristic that designs layouts, and an exact enumeration of plain loops.

pub(super) mod design;
pub(super) mod loops;
