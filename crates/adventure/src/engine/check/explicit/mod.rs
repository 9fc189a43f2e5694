//! Complete search, state by state. Where the rules allow it, one state stands for all that reversible moves join, which
//! settles maps of a hundred locked doors.

mod danger;
mod explore;
mod oracle;
mod reduce;
mod replay;
pub(super) mod verdicts;
mod zones;
