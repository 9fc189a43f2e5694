//! Rows that every solution satisfies and the current point does not.
//!
//! The point only chooses which cut to try: each is derived in integers. `separation` runs the kinds that hold for any
//! program, at the root: `cover`, `clique` and the implied bounds of a `knapsack`, and `rounding`. The rows against a
//! `subtour` are part of a tour's definition, and are sought at every node.

pub(crate) mod clique;
pub(crate) mod cover;
pub(crate) mod knapsack;
pub(crate) mod rounding;
pub(crate) mod separation;
pub(crate) mod subtour;
