#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod budget;
#[doc(hidden)]
pub mod escape;
mod location;
#[doc(hidden)]
pub mod meter;
mod outcome;
#[doc(hidden)]
pub mod random;
#[doc(hidden)]
pub mod svg;
#[doc(hidden)]
pub mod test_data;
#[doc(hidden)]
pub mod text;

pub use budget::{Budget, CancelToken, Progress};
pub use location::Location;
pub use outcome::{Count, NotFound, Outcome, StopReason};
