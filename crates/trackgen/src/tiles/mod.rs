#![doc = include_str!("../../guide/tiles/README.md")]

// Rustdoc lists methods in the order of these modules.
mod model;

mod engine;
mod formats;
pub mod guide;
mod pictures;

mod aliases;

pub use crate::goal::Goal;
pub use engine::constraints::search::Tracks;
pub use engine::design::{Design, Method, generate, generate_with};
pub use engine::obstacle::Obstacle;
pub use engine::snapshot::Snapshot;
pub use formats::file::{ParseTrackError, TrackFault};
pub use formats::values::{ParseEndError, ParsePiecesError, ParseTileError};
pub use model::edge::Edge;
pub use model::grid::{Cell, End, Size, SizeError};
pub use model::route::Route;
pub use model::supply::{Mix, PieceSet, Supply};
pub use model::tile::{Piece, Tile};
pub use model::track::{OffBorder, OffGrid, Square, Track};
pub use model::train::{Move, Point};
