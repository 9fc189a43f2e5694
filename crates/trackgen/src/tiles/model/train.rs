//! What a train can do on a track, one cell at a time.

use crate::tiles::model::edge::Edge;
use crate::tiles::model::grid::{Cell, End};
use crate::tiles::model::track::Track;
use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

/// A place in the plane, in cells. The middle of cell (x, y) is the point (x, y).
///
/// [`Move::point_at`] and [`Move::points`] give these, for drawing a track or a train yourself.
///
/// ```
/// use trackgen::tiles::{Cell, Point, Track};
///
/// let track: Track = "straight:0".parse()?;
/// let down = track.moves(Cell::new(1, 1)).next().ok_or("no track there")?;
/// assert_eq!(down.point_at(0.5), Point { x: 1.0, y: 1.0 });
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// Towards the right.
    pub x: f64,
    /// Towards the top.
    pub y: f64,
}

impl Point {
    pub(crate) fn middle_of(cell: Cell) -> Self {
        Self { x: cell.x.into(), y: cell.y.into() }
    }

    /// The point so many cells further in the direction of an edge.
    pub(crate) fn towards(self, edge: Edge, distance: f64) -> Self {
        let (dx, dy) = edge.direction();
        Self { x: self.x + distance * f64::from(dx), y: self.y + distance * f64::from(dy) }
    }
}

/// One connection of one cell, run in one direction.
///
/// To drive a train, hold its move and the fraction of it that is done. [`point_at`](Self::point_at) says where to draw
/// the train, and [`Track::next_moves`] gives its choices when the fraction reaches 1.
///
/// ```
/// use trackgen::tiles::{Cell, Edge, Point, Track};
///
/// let circle: Track = "curve:1 curve:2 \n curve:0 curve:3".parse()?;
/// let first = circle.moves(Cell::new(1, 1)).next().ok_or("no track there")?;
/// assert_eq!((first.from(), first.to()), (Edge::Top, Edge::Right));
/// assert_eq!(first.point_at(0.0), Point { x: 1.0, y: 1.5 });
/// assert_eq!(circle.next_moves(first).map(|next| next.cell()).collect::<Vec<_>>(), [Cell::new(2, 1)]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    cell: Cell,
    from: Edge,
    to: Edge,
}

impl Move {
    /// The cell that it runs through.
    pub fn cell(self) -> Cell {
        self.cell
    }

    /// The edge by which it comes in.
    pub fn from(self) -> Edge {
        self.from
    }

    /// The edge by which it leaves.
    pub fn to(self) -> Edge {
        self.to
    }

    /// The same connection, run the other way.
    #[must_use]
    pub fn reversed(self) -> Self {
        Self { from: self.to, to: self.from, ..self }
    }

    /// Whether it is a straight line; otherwise it is a quarter circle.
    pub fn is_straight(self) -> bool {
        self.to == self.from.opposite()
    }

    /// Its length, in cells.
    pub fn length(self) -> f64 {
        if self.is_straight() { 1.0 } else { FRAC_PI_4 }
    }

    /// Where a train is after this fraction of it, from 0 to 1.
    pub fn point_at(self, fraction: f64) -> Point {
        // The point is the middle of the cell, moved some of the way to each of the two edges.
        let (towards_entry, towards_exit) = if self.is_straight() {
            (1.0 - fraction, fraction)
        } else {
            (1.0 - libm::sin(fraction * FRAC_PI_2), 1.0 - libm::sin((1.0 - fraction) * FRAC_PI_2))
        };
        Point::middle_of(self.cell).towards(self.from, towards_entry / 2.0).towards(self.to, towards_exit / 2.0)
    }

    /// Its path as a line of so many equal segments, at least one: both ends and the points between.
    pub fn points(self, segments: u32) -> impl Iterator<Item = Point> {
        let segments = segments.max(1);
        (0..=segments).map(move |step| self.point_at(f64::from(step) / f64::from(segments)))
    }
}

impl Track {
    /// Each connection of the cell, in both directions.
    pub fn moves(&self, cell: Cell) -> impl Iterator<Item = Move> + use<> {
        let connections = self.get(cell).tile().into_iter().flat_map(|tile| tile.connections());
        connections.map(move |(from, to)| Move { cell, from, to }).flat_map(|out| [out, out.reversed()])
    }

    /// The moves of a train that comes into a cell by this edge.
    pub fn moves_from(&self, End { cell, edge: from }: End) -> impl Iterator<Item = Move> + use<> {
        let edges = self.get(cell).tile().into_iter().flat_map(move |tile| tile.edges_from(from));
        edges.map(move |to| Move { cell, from, to })
    }

    /// What a train can do next: two moves at the stem of a split, and none at a loose end or an exit.
    pub fn next_moves(&self, last: Move) -> impl Iterator<Item = Move> + use<> {
        let entry = self.size().neighbour(last.cell, last.to).map(|cell| End { cell, edge: last.to.opposite() });
        entry.map(|entry| self.moves_from(entry)).into_iter().flatten()
    }
}
