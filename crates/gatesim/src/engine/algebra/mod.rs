//! Multipliers, proved by rewriting a polynomial. `rewriting` has the outline.

pub(crate) mod adders;
pub(crate) mod carries;
pub(crate) mod function;
pub(crate) mod numbers;
pub(crate) mod order;
pub(crate) mod partial_products;
pub(crate) mod plan;
pub(crate) mod polynomial;
pub(crate) mod rare;
pub(crate) mod reference;
pub(crate) mod rewriting;
