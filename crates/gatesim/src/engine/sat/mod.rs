//! Questions to a SAT solver about an AIG, and the sweeping that keeps them small.

pub(crate) mod pairs;
pub(crate) mod solver;
pub(crate) mod sweep;
pub(crate) mod window;
