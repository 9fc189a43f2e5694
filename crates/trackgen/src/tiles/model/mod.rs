//! Tiles, grids and tracks, and the questions that a track answers in linear time.

mod analysis;
pub(crate) mod edge;
pub(crate) mod grid;
pub(crate) mod route;
pub(crate) mod supply;
pub(crate) mod tile;
pub(crate) mod track;
pub(crate) mod train;
