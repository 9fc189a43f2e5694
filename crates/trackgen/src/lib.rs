#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]
#![warn(clippy::missing_errors_doc, clippy::missing_panics_doc)]

mod goal;
pub mod guide;
pub mod layout;
mod network;
pub mod tiles;

pub use search_support::{Budget, CancelToken, Count, Location, NotFound, Outcome, Progress, StopReason};
