//! The four sides of a square, and sets of them.

use std::fmt;

/// A side of a square.
///
/// Track crosses from one cell to the next at the middle of an edge. An [`End`](crate::tiles::End) is an edge of a
/// particular cell.
///
/// ```
/// use trackgen::tiles::Edge;
///
/// assert_eq!(Edge::Top.opposite(), Edge::Bottom);
/// assert_eq!(Edge::Left.turned(1), Edge::Top);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Edge {
    /// Towards greater y.
    Top,
    /// Towards greater x.
    Right,
    /// Towards smaller y.
    Bottom,
    /// Towards smaller x.
    Left,
}

impl Edge {
    /// Clockwise from the top.
    pub const ALL: [Self; 4] = [Self::Top, Self::Right, Self::Bottom, Self::Left];

    /// The edge of the neighbouring square that faces this one.
    pub const fn opposite(self) -> Self {
        self.turned(2)
    }

    /// The edge that this one becomes after so many quarter turns clockwise.
    pub const fn turned(self, quarters: u8) -> Self {
        Self::ALL[(self as usize + quarters as usize) % 4]
    }

    /// The changes in x and in y that lead to the cell across this edge.
    pub(crate) const fn direction(self) -> (i32, i32) {
        [(0, 1), (1, 0), (0, -1), (-1, 0)][self as usize]
    }
}

impl fmt::Display for Edge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["top", "right", "bottom", "left"][*self as usize])
    }
}

/// A set of edges, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Edges(u8);

impl Edges {
    pub const NONE: Self = Self(0);

    pub const fn with(self, edge: Edge) -> Self {
        Self(self.0 | 1 << edge as u8)
    }

    pub const fn toggled(self, edge: Edge) -> Self {
        Self(self.0 ^ 1 << edge as u8)
    }

    pub fn contains(self, edge: Edge) -> bool {
        self.0 >> edge as u8 & 1 == 1
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// Its edge, if it has exactly one.
    pub fn only(self) -> Option<Edge> {
        self.iter().next().filter(|_| self.len() == 1)
    }

    /// The number of edges that are in only one of the sets.
    pub fn distance(self, other: Self) -> u32 {
        (self.0 ^ other.0).count_ones()
    }

    pub fn iter(mut self) -> impl Iterator<Item = Edge> {
        std::iter::from_fn(move || {
            let lowest = *Edge::ALL.get(self.0.trailing_zeros() as usize)?;
            self.0 &= self.0 - 1;
            Some(lowest)
        })
    }
}

impl FromIterator<Edge> for Edges {
    fn from_iter<I: IntoIterator<Item = Edge>>(edges: I) -> Self {
        edges.into_iter().fold(Self::NONE, Self::with)
    }
}
