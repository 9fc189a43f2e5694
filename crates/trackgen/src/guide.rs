//! The manual, in two parts, one for each kind of track.
//!
//! | guide | covers |
//! |---|---|
//! | [Tiles](crate::tiles::guide) | track on a grid of square tiles, for games and puzzles |
//! | [Layouts](crate::layout::guide) | real toy track, from the box that you own |
