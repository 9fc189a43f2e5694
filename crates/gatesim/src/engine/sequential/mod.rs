//! Whether a clocked circuit can reach a bad state.
//!
//! `simulation` and `bmc` look for a run that does, `reduce` makes the `system` smaller, and `ic3` does either that or
//! finds an invariant. `portfolio` shares the work among them, has each proof checked by `certificate`, and each
//! run shortened by `trimming`.

mod bmc;
mod certificate;
mod ic3;
pub(crate) mod portfolio;
mod reduce;
mod run;
mod simulation;
pub(crate) mod system;
#[cfg(test)]
mod tests;
mod trimming;
mod unrolling;
