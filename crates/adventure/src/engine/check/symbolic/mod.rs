//! Exact answers from sets of states, where listing the states one by one would never end.
//!
//! Ten objects that can each lie in thirty rooms make 30 to the tenth states. But the objects do not interact, so the set
//! of those states is a product, and its decision diagram has one small node for each object. `diagram` is the sets;
//! `conditions` and `turns` say in sets what the machine says of one state; and `space` finds the fixed points.

mod conditions;
mod diagram;
mod program;
mod schedule;
pub(super) mod space;
mod turns;
