//! Multipliers, proved by rewriting a polynomial. `rewriting` has the outline.

pub(crate) mod adders;
pub(crate) mod numbers;
pub(crate) mod order;
pub(crate) mod polynomial;
pub(crate) mod rare;
pub(crate) mod reference;
pub(crate) mod rewriting;
