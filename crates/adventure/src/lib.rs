#![doc = include_str!("../README.md")]
#![forbid(unsafe_code)]

pub mod build;
mod candidates;
mod check;
mod event;
mod game;
mod load;
mod machine;
mod map;
mod messages;
mod model;
mod nesting;
mod parser;
mod render;
mod save;
mod state;
mod view;
mod words;

pub use check::{Report, Unreachable, Walkthrough};
pub use event::{Event, Hint, Misunderstanding, Refusal};
pub use game::Game;
pub use load::{LoadError, Mistake, MistakeKind};
pub use model::{
    CommandId, Direction, Ending, EndingId, Exit, Move, Object, ObjectId, Place, Room, RoomId, Rule, RuleId, World,
};
pub use save::RestoreError;
pub use search_support::{Budget, CancelToken, Location, NotFound, Outcome, Progress, StopReason};
pub use state::State;
pub use view::{ExitView, View};
