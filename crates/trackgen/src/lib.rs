#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod layout;
mod network;
pub mod tiles;

pub use search_support::{Budget, CancelToken, Count, Location, NotFound, Outcome, Progress, StopReason};
