//! The frame that text pictures draw around a grid.

use crate::tiles::model::edge::Edge;
use crate::tiles::model::grid::{Cell, End};
use crate::tiles::model::tile::{Piece, Tile};
use crate::tiles::model::track::{Square, Track};

/// What to draw in a cell of the grid or its frame, through which a straight runs at each exit.
pub(super) fn framed_square(track: &Track, cell: Cell) -> Square {
    let faces_exit = |edge: Edge| {
        let inside = track.size().neighbour(cell, edge);
        inside.is_some_and(|cell| track.is_exit(End { cell, edge: edge.opposite() }))
    };
    match Edge::ALL.into_iter().find(|&edge| faces_exit(edge)) {
        // An edge's number is the quarter turns from the top, which an unturned straight uses.
        Some(edge) => Tile::new(Piece::Straight, edge as u8).into(),
        None => track.get(cell),
    }
}
