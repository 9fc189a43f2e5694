#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

mod board;
mod engine;
mod formats;
mod game;
mod language;
#[cfg(feature = "logic")]
pub mod logic;
mod reach;
pub mod relation;
mod rules;
mod value;

pub use board::{Board, Colour};
pub use engine::{BoardTooLarge, Level, Opponent, PlyCounts, Solver, Tablebase, census, count_positions, solve};
pub use formats::{MoveFault, ParseBoardError, ParseMovesError};
pub use game::{Game, IllegalMove, State};
pub use language::legal_games;
pub use reach::{Obstacle, Reach};
pub use rules::{Cell, Column, Rules, RulesError};
pub use search_support::{Budget, CancelToken, Count, Location, NotFound, Outcome, Progress, StopReason};
pub use value::{Bounds, Score, Value};
