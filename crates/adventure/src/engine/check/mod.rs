//! The checker. Verdicts come from a reduced game, and lengths from the real one; `guide/checker.md` has the argument.

mod analysis;
mod bridge_tree;
mod checker;
mod coverage;
mod crossings;
mod danger;
mod explore;
mod limits;
mod lower_bound;
mod oracle;
mod reduce;
mod relaxation;
mod replay;
pub(crate) mod report;
mod shortest;
mod store;
mod trim;
mod variant;
mod verdicts;
mod zones;
