//! A layout's pieces and their ends, as users see them.

use super::piece::{Gender, Piece};
use super::port::{end_letter, end_of, part_of};
use crate::network::Port;
use std::fmt;

/// A piece in a layout, from [`Layout::pieces`](crate::layout::Layout::pieces).
///
/// Use it to draw a layout in your own way, or to hand it to a game.
///
/// ```
/// use trackgen::layout::{Catalogue, Layout};
///
/// // A Brio curve bends to the left, so to go right it is turned over.
/// let wiggle = Layout::from_steps(&Catalogue::brio(), "E left, E right")?;
/// assert!(wiggle.pieces().all(|placed| placed.piece.name() == "E" && placed.ends.len() == 2));
/// assert!(wiggle.pieces().map(|placed| placed.is_turned_over).eq([false, true]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PlacedPiece<'a> {
    /// Its kind.
    pub piece: &'a Piece,
    /// Whether it is upside down.
    pub is_turned_over: bool,
    /// Its ends, in the catalogue's order.
    pub ends: Vec<End>,
}

/// Where an end of a [`PlacedPiece`] is, and what it is joined to.
///
/// Follow [`joins`](Self::joins) to walk along the track:
///
/// ```
/// use trackgen::layout::{Catalogue, Layout};
///
/// let circle = Layout::from_steps(&Catalogue::brio(), "8 x E left")?;
/// let pieces: Vec<_> = circle.pieces().collect();
/// let end = pieces[0].ends[1];
/// let joined = end.joins.ok_or("a loose end")?;
/// let mate = pieces[joined.piece].ends[joined.end];
/// assert!((end.x - mate.x).hypot(end.y - mate.y) < 0.001);
/// assert_eq!([end.heading.round(), mate.heading.round()], [45.0, 225.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct End {
    /// Millimetres from the left of the layout's floor, or along the x axis of its room.
    pub x: f64,
    /// Millimetres from the bottom of the layout's floor as it is drawn, or along the y axis of its room.
    pub y: f64,
    /// Millimetres above the floor.
    pub height: f64,
    /// The direction out of the piece, from 0 to 360 degrees anticlockwise from the x axis.
    pub heading: f64,
    /// Its gender, if the system has them.
    pub gender: Option<Gender>,
    /// The end that it meets, unless it is loose.
    pub joins: Option<EndId>,
}

/// Names one [`End`] of one piece of a layout. It prints as building steps have it: `3b` is end 1 of piece 2.
///
/// ```
/// use trackgen::layout::{Catalogue, Layout};
///
/// // A circle with a switch in it, whose straight route leads nowhere.
/// let circle = Layout::from_steps(&Catalogue::brio(), "L in a out c, 7 x E left")?;
/// let loose = circle.loose_ends().next().ok_or("no loose end")?;
/// assert_eq!((loose.piece, loose.end), (0, 1));
/// assert_eq!(loose.to_string(), "1b");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct EndId {
    /// The piece's place in [`Layout::pieces`](crate::layout::Layout::pieces).
    pub piece: usize,
    /// The end's place in [`PlacedPiece::ends`].
    pub end: usize,
}

impl EndId {
    pub(crate) fn of(port: Port) -> Self {
        Self { piece: part_of(port), end: end_of(port).into() }
    }
}

impl fmt::Display for EndId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.piece.saturating_add(1), end_letter(self.end as u8))
    }
}
